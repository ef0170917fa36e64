// The server's own description of its API, from which forms and the reference are made.

import { signal } from "@preact/signals";

import { call } from "./call";
import { send, sleep } from "./client";

/** As much of JSON Schema as is used. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  readOnly?: boolean;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  oneOf?: Schema[];
  discriminator?: { mapping: Record<string, string> };
  /** A template's hint, such as `color-rrggbb`. */
  gddType?: string;
}

interface Content {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

export interface Operation {
  summary?: string;
  description?: string;
  tags?: string[];
  parameters?: { name: string; in: string; description?: string; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

interface Spec {
  info: { version: string; description: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export const spec = signal<Spec | null>(null);

export async function readSpec(): Promise<void> {
  while (!spec.value) {
    try {
      spec.value = (await send<unknown>(call("get", "/openapi.json", {}))) as Spec;
    } catch {
      await sleep(1000);
    }
  }
}

export function named(name: string): Schema {
  return { $ref: `#/components/schemas/${name}` };
}

export function nameOf($ref: string): string {
  return $ref.slice($ref.lastIndexOf("/") + 1);
}

export interface Resolved extends Schema {
  type?: string;
  nullable: boolean;
}

/** Follows references, and turns both spellings of "or null" into `nullable`. */
export function resolve({ $ref, ...schema }: Schema): Resolved {
  const options = schema.oneOf?.filter(({ type }) => type !== "null");
  const types = [schema.type ?? []].flat();
  const nullable = types.includes("null") || options?.length !== schema.oneOf?.length;
  const inner = $ref ? spec.value?.components.schemas[nameOf($ref)] : options?.length === 1 ? options[0] : undefined;
  if (!inner) return { ...schema, nullable, type: types.find((type) => type !== "null") };
  const target = resolve(inner);
  return { ...target, ...schema, type: target.type, oneOf: target.oneOf, nullable: nullable || target.nullable };
}

/** An object's schema with only some of its fields. */
export function picked(schema: Schema, keep: (name: string) => boolean): Schema {
  const { properties, ...rest } = resolve(schema);
  return { ...rest, properties: Object.fromEntries(Object.entries(properties ?? {}).filter(([name]) => keep(name))) };
}
