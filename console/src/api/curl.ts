import type { Call } from "./call";

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** For a POSIX shell. The token itself is left out, since commands get pasted into chats. */
export function asCurl({ method, body, headers }: Call, url: string, hasToken: boolean): string {
  const words = ["curl", "-X", method, quoted(url)];
  if (hasToken) words.push("-H", '"Authorization: Bearer $LAMINA_TOKEN"');
  for (const [name, value] of Object.entries(headers ?? {})) words.push("-H", quoted(`${name}: ${value}`));
  if (body instanceof File) words.push("--data-binary", quoted(`@./${body.name}`));
  else if (body !== undefined) words.push("-d", quoted(JSON.stringify(body)));
  return words.join(" ");
}
