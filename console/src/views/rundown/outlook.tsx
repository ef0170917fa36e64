// What will go wrong with a schedule soon, unless someone acts.

import type { JSX } from "preact";

import type { Channel } from "../../api/types";
import { timeRead } from "../../onair";
import { Clipped } from "../../ui/parts";
import { count, instant } from "../../words";
import { withTitles } from "./names";
import type { Plan } from "./plan";

export function Outlook({ channel, plan }: { channel: Channel; plan: Plan }): JSX.Element {
  const [{ missing_files, runs_out_at }, now] = [channel.status.schedule!, timeRead(channel)];
  const missing = missing_files.map((reason) => withTitles(reason, plan.titles));
  return (
    <>
      {missing.length > 0 && (
        <p class="faulty padded-across" title={missing.join("\n")}>
          {`Due soon, and cannot play: ${missing[0]}${missing.length > 1 ? ` (and ${count(missing.length - 1, "other")})` : ""}`}
        </p>
      )}
      {runs_out_at && Date.parse(runs_out_at) > now && (
        <Clipped class="dim padded-across">{`The last event ends at ${instant(runs_out_at, now)}.`}</Clipped>
      )}
    </>
  );
}
