import type { JSX } from "preact";

import { lostSince, metersOf } from "../api/live";
import type { Call } from "../api/call";
import { mayOperate } from "../api/session";
import { decibels } from "../words";
import { useSteering } from "./hooks";

const FLOOR_DB = -60;
const MARKS_DB = [0, -9, -18, -30, -42, -60];
/** What the server takes for silence. */
const OFF_DB = -200;

/** From 0 at full scale to 1 at the floor. */
function depth(db: number): number {
  return Math.min(1, Math.max(0, db / FLOOR_DB));
}

interface MeterProps {
  channel: string;
  /** Without one, the master. */
  layer?: number;
  bars: number;
  lying?: boolean;
}

/** Peak levels. A cover is scaled over a fixed gradient, so that nothing is laid out again. */
export function Meter({ channel, layer, bars, lying }: MeterProps): JSX.Element {
  const meters = lostSince.value ? null : metersOf(channel).value;
  const peaks = (layer === undefined ? meters?.master : meters?.layers[layer])?.peak_db ?? [];
  return (
    <div class={lying ? "meter lying" : "meter"} role="img" aria-label={`Peak ${decibels(Math.max(...peaks))} dBFS`}>
      {Array.from({ length: bars }, (_, bar) => (
        <div>
          <i style={{ transform: `scale${lying ? "X" : "Y"}(${depth(peaks[bar] ?? FLOOR_DB).toFixed(2)})` }} />
        </div>
      ))}
    </div>
  );
}

export function MeterScale(): JSX.Element {
  return (
    <div class="meter-scale" aria-hidden>
      {MARKS_DB.map((db) => (
        <span style={{ top: `${depth(db) * 100}%` }}>{Math.abs(db)}</span>
      ))}
    </div>
  );
}

interface FaderProps {
  label: string;
  db: number | undefined;
  set: (db: number) => Call;
}

export function Fader({ label, db = 0, set }: FaderProps): JSX.Element {
  const [value, steer] = useSteering(db, set);
  return (
    <div class="fader">
      {mayOperate.value && (
        <input
          type="range"
          aria-label={label}
          aria-valuetext={`${decibels(value)} dB`}
          title="Double-click for 0 dB"
          min={FLOOR_DB}
          max={12}
          step={0.5}
          value={value}
          onInput={({ currentTarget: { valueAsNumber } }) => steer(valueAsNumber > FLOOR_DB ? valueAsNumber : OFF_DB)}
          onDblClick={() => steer(0)}
        />
      )}
      <span class="figure dim">{decibels(value)} dB</span>
    </div>
  );
}
