// A folder of a bucket, shown in the library's place. Its files are dragged and added as the library's are.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { type Call, call } from "../../api/call";
import { send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { FormDialog } from "../../form/dialog";
import { folded, wordsOf } from "../../search";
import { Opener } from "../../ui/dialog";
import { dragSource } from "../../ui/drag";
import { useEvery, useRead } from "../../ui/hooks";
import { Clipped, Complaint, Empty } from "../../ui/parts";
import { Rows } from "../../ui/rows";
import { episodeName, fileName } from "../../words";

type BucketFile = Schemas["BucketFile"];

const FOLDER = /^(s3:\/\/)?[a-z\d][\w.-]*(\/|$)/i;
const LAST_FOLDER = "lamina.bucket";
/** The bucket's owner pays for each listing. */
const READ_EVERY_MS = 30_000;

/** Null while the library is shown. It holds for the bins too. */
export const shownBucket = signal<string | null>(null);
export const bucketChanges = signal(0);

function listing(folder: string): Call<BucketFile[]> {
  return call("get", "/v1/buckets/{folder}", { folder: folder.replace(/^s3:\/\//i, "") });
}

function BucketDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <FormDialog<{ folder?: string }>
      title="Browse a bucket"
      hint="Name a bucket or a folder in it, like s3://library/series. The server lists it with its own credentials."
      schema={{ properties: { folder: { type: "string", title: "Bucket" } } }}
      initial={{ folder: localStorage.getItem(LAST_FOLDER) ?? "s3://" }}
      submit="Browse"
      check={({ folder = "" }) =>
        FOLDER.test(folder) ? [] : [{ field: "folder", detail: "Write it like s3://library/series." }]
      }
      call={({ folder = "" }) => listing(folder)}
      fieldOf={() => "folder"}
      onClose={onClose}
      onDone={({ folder = "" }) => localStorage.setItem(LAST_FOLDER, (shownBucket.value = folder))}
    />
  );
}

export function BucketButton(): JSX.Element {
  return shownBucket.value ? (
    <button type="button" onClick={() => (shownBucket.value = null)}>
      Library
    </button>
  ) : (
    <Opener dialog={(close) => <BucketDialog onClose={close} />}>Bucket…</Opener>
  );
}

interface Props {
  folder: string;
  search: string;
  children: (file: BucketFile) => JSX.Element;
}

export function BucketFiles({ folder, search, children }: Props): JSX.Element {
  const { value: all, refusal } = useRead(
    (signal) => send(listing(folder), signal),
    [folder, bucketChanges.value, useEvery(READ_EVERY_MS)],
  );
  const names = useMemo(() => all?.map((file) => folded(`${file.url} ${episodeName(file)}`)) ?? [], [all]);
  const files = useMemo(() => {
    const words = wordsOf(search);
    return all?.filter((_, index) => words.every((word) => names[index]!.includes(word)));
  }, [all, search]);
  return (
    <>
      <Complaint>{refusal?.message}</Complaint>
      {!files && !refusal && <Empty title="Reading the bucket…" />}
      {files?.length === 0 && <Empty title={all?.length ? "No file matches" : `Nothing is in ${folder}`} />}
      {files && files.length > 0 && (
        <Rows label="Bucket files" rows={files} height={46} keyOf={({ url }) => url}>
          {(file) => (
            <div class="row file" {...dragSource("media", file.url)}>
              <div class="what">
                <Clipped>{fileName(file.url)}</Clipped>
                <Clipped class="dim small">
                  {[file.url.slice(folder.length, -fileName(file.url).length).replace(/^\//, ""), episodeName(file)]
                    .filter(Boolean)
                    .join(" · ")}
                </Clipped>
              </div>
              {children(file)}
            </div>
          )}
        </Rows>
      )}
    </>
  );
}
