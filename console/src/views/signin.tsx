import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { call } from "../api/call";
import { Refusal, send } from "../api/client";
import { switchToken } from "../api/session";
import { Complaint } from "../ui/parts";

export function SignIn({ reason }: { reason: string }): JSX.Element {
  const [complaint, setComplaint] = useState(reason);
  async function signIn(form: FormData): Promise<void> {
    const secret = (form.get("token") as string).trim();
    if (!/^[ -~]+$/.test(secret)) return setComplaint("A token has only ASCII characters.");
    try {
      await send(call("get", "/v1/me", {}, undefined, { Authorization: `Bearer ${secret}` }));
      switchToken(secret, form.has("remember"));
    } catch (error) {
      const refusal = Refusal.from(error);
      setComplaint(refusal.status === 401 ? "The server does not know this token." : refusal.message);
    }
  }
  return (
    <main class="sign-in">
      <form
        class="panel"
        onSubmit={(event) => {
          event.preventDefault();
          void signIn(new FormData(event.currentTarget));
        }}
      >
        <h1>
          <img src="console/icon.svg" alt="" /> Lamina
        </h1>
        <label for="token">Token</label>
        <input id="token" name="token" type="password" autocomplete="current-password" required autofocus />
        <Complaint>{complaint}</Complaint>
        <label class="line">
          <input name="remember" type="checkbox" /> Stay signed in on this computer
        </label>
        <button type="submit" class="primary">
          Sign in
        </button>
        <p class="dim">
          On the server, <code>lamina token NAME --role operator</code> makes one.
        </p>
      </form>
    </main>
  );
}
