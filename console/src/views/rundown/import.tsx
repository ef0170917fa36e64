// Importing a file, with what it would change, or its faults by row.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Call } from "../../api/call";
import { Refusal, send } from "../../api/client";
import { spec } from "../../api/spec";
import type { Fault } from "../../api/types";
import { FormButtons } from "../../form/dialog";
import { Fields } from "../../form/fields";
import { Dialog } from "../../ui/dialog";
import { perform } from "../../ui/hooks";
import { Complaint } from "../../ui/parts";
import { count } from "../../words";
import { Changes, type ImportReport } from "./changes";

const MOST_FAULTS_SHOWN = 500;

type Options = Record<string, string | number | boolean | undefined>;

interface Props {
  hint: string;
  /** Its query parameters are the options. */
  route: string;
  initial?: Options;
  call: (file: File, options: Options) => Call;
  /** For a schedule, which also has a dry run, and is sent the file's name. */
  onImported?: (report: ImportReport) => void;
  onClose: () => void;
}

function RowFaults({ faults }: { faults: Fault[] }): JSX.Element {
  return (
    <>
      <Complaint>{`Nothing was imported. The file has ${count(faults.length, "fault")}:`}</Complaint>
      <table class="faults">
        <tbody>
          {faults.slice(0, MOST_FAULTS_SHOWN).map(({ field, detail }) => (
            <tr>
              <th scope="row">{field.replace("row", "Row")}</th>
              <td>{detail.replace(/^row \d+[:,]? ?/, "")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function ImportDialog({ hint, route, initial = {}, call, onImported, onClose }: Props): JSX.Element {
  const [file, setFile] = useState<File>();
  const [fileName, setFileName] = useState<string>();
  const [options, setOptions] = useState(initial);
  const [faults, setFaults] = useState<Fault[]>([]);
  const [isBusy, setBusy] = useState(false);
  const [preview, setPreview] = useState<ImportReport | "pending">();
  useEffect(() => {
    setPreview(file && onImported && "pending");
    if (!file || !onImported) return;
    const superseded = new AbortController();
    const show = (report: ImportReport | undefined, faults: Fault[]): void => {
      if (superseded.signal.aborted) return;
      setPreview(report);
      setFaults(faults);
    };
    send(call(file, { ...options, dry_run: true }), superseded.signal).then(
      (report) => show(report as ImportReport, []),
      (error) => show(undefined, Refusal.from(error).faults),
    );
    return () => superseded.abort();
  }, [file, JSON.stringify(options)]);
  const parameters = (spec.value?.paths[route]?.post?.parameters ?? []).filter(
    (parameter) => parameter.in === "query" && parameter.name !== "dry_run",
  );
  const properties = Object.fromEntries(
    parameters.map(({ name, schema, description }) => [name, { ...schema, description }]),
  );
  const ofRows = faults.filter(({ field }) => /^row \d/.test(field));

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    // A name that has been typed stays.
    if (!chosen || !onImported || (options.name && options.name !== fileName)) return;
    setFileName(chosen.name);
    setOptions({ ...options, name: chosen.name });
  }
  async function submit(form: HTMLFormElement): Promise<void> {
    setBusy(true);
    const refusal = await perform(call(file!, options), (report) => onImported?.(report as ImportReport));
    setBusy(false);
    if (!refusal) return onClose();
    setFaults(refusal.faults);
    // A browser refuses to read a chosen file again once it has been mended.
    if (refusal.status === 0 || refusal.faults.some(({ field }) => !(field in properties))) {
      form.querySelector<HTMLInputElement>("[type=file]")!.value = "";
      setFile(undefined);
    }
  }
  return (
    <Dialog title="Import a file" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <div class="body" tabIndex={0}>
          <p class="dim">{hint}</p>
          <div class="field">
            <label for="imported">File</label>
            <input
              id="imported"
              type="file"
              onClick={({ currentTarget }) => {
                // Or choosing the same file, mended, would not count as a change.
                currentTarget.value = "";
                choose(undefined);
              }}
              onChange={({ currentTarget }) => choose(currentTarget.files?.[0])}
            />
          </div>
          <Fields
            schema={{ properties }}
            value={options}
            onChange={(changed) => setOptions(changed as Options)}
            path=""
            faults={faults.filter((fault) => !ofRows.includes(fault))}
          />
          {ofRows.length > 0 && <RowFaults faults={ofRows} />}
          {preview && preview !== "pending" && <Changes report={preview} isPreview />}
        </div>
        <FormButtons
          submit="Import"
          call={() => call(file ?? new File([], "schedule.csv"), options)}
          disabled={!file || isBusy || preview === "pending"}
          onClose={onClose}
        />
      </form>
    </Dialog>
  );
}
