// A request as a value, so that it can be sent, shown or copied. Its path and body are checked against `openapi.yaml`.

import { isRemote } from "./files";
import type { paths } from "./openapi";
import type { Doc } from "./types";

export const CHANNEL = "/v1/channels/{channel}";
export const LAYER = `${CHANNEL}/layers/{layer}` as const;
export const SCHEDULE = `${CHANNEL}/schedule` as const;
export const OUTPUT = `${CHANNEL}/outputs/{output}` as const;
export const SCENE = `${CHANNEL}/scenes/{scene}` as const;
export const HIGHLIGHT = `${CHANNEL}/highlights/{highlight}` as const;
export const CREATE_ONLY = { "If-None-Match": "*" };

export interface Call<Reply = unknown> {
  method: string;
  /** From the server's root, with its query. */
  path: string;
  body?: unknown;
  headers?: Record<string, string>;
  /** Never set: it only carries the type. */
  reply?: Reply;
}

type Method = "get" | "put" | "post" | "patch" | "delete";
type Json<T> = T extends { content: { "application/json": infer J } } ? J : never;
type ReplyOf<O> = O extends { responses: infer R } ? Json<R[Extract<keyof R, 200 | 201>]> : never;
type BodyOf<O> = O extends { requestBody?: infer B } ? Json<B> : never;
type NamesIn<P> = P extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;
type Query = Record<string, string | number | boolean | null | undefined>;

export function call<M extends Method, P extends keyof paths>(
  method: M,
  route: P,
  names: Record<NamesIn<P>, string | number> & { query?: Query },
  body?: M extends "patch" ? Doc : BodyOf<paths[P][M]> | File,
  headers?: Record<string, string>,
): Call<ReplyOf<paths[P][M]>> {
  const path = route.replace(/\{(\w+)\}/g, (_, name: NamesIn<P>) => {
    const encoded = encodeURIComponent(names[name]);
    return (name === "path" || name === "folder") && !isRemote(String(names[name]))
      ? encoded.replaceAll("%2F", "/")
      : encoded;
  });
  const given = Object.entries(names.query ?? {}).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return { method: method.toUpperCase(), path: query ? `${path}?${query}` : path, body, headers };
}

/** Beside the page, so that the console also works below a proxy's prefix. */
export function urlOf(path: string): string {
  return new URL(`.${path}`, location.href).href;
}
