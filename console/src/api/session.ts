// Who is signed in, and what they may do.

import { computed, signal } from "@preact/signals";

import type { Schemas } from "./types";

const KEY = "lamina.token";

export const token = signal<string | null>(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
export const me = signal<Schemas["Me"] | null>(null);
/** Why a token is asked for, or null while none is. */
export const signInReason = signal<string | null>(null);

export const mayOperate = computed(() => me.value !== null && me.value.role !== "viewer");
export const mayAdminister = computed(() => me.value?.role === "admin");
export const mayChangeMedia = computed(() => mayOperate.value && !me.value?.channels);

export function authorization(): Record<string, string> {
  return token.value ? { Authorization: `Bearer ${token.value}` } : {};
}

/** The page is loaded afresh, so that nothing of one user is left for the next. */
export function switchToken(secret: string | null, remember = false): void {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
  if (secret) (remember ? localStorage : sessionStorage).setItem(KEY, secret);
  location.reload();
}
