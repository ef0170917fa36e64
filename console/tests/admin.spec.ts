import { execFileSync } from "node:child_process";

import { button, clipboard, expect, field, pressTwice, test } from "./fixtures";

test("an open server gets its tokens, and the API's examples then work with one", async ({ page, server }) => {
  await server.channel();
  const [dialog, link] = [page.getByRole("dialog"), (name: string) => page.getByRole("link", { name, exact: true })];
  const copySecret = async (name: string) => {
    await button(dialog, "Make token").click();
    const panel = field(page, `Secret of ${name}`);
    await button(panel, "Copy").click();
    await button(panel, "Copied").waitFor();
    await button(panel, "Done").click();
    return clipboard(page);
  };
  await page.goto(server.url);
  await link("Tokens").click();
  await button(page, "New token…").click();
  const admin = await copySecret("admin");
  await expect(server.get("/v1/me")).rejects.toThrow();
  await page.reload();
  await expect(page.getByRole("row", { name: /^admin/ })).toContainText("Yours");

  await button(page, "New token…").click();
  await field(dialog, "Name").fill("admin");
  await button(dialog, "Make token").click();
  await expect(field(dialog, "Name")).toHaveAccessibleDescription(/already/);
  await field(dialog, "Name").fill("desk");
  await dialog.getByText("Only these channels").click();
  await field(dialog, "one").check();
  const desk = (server.token = await copySecret("desk"));
  expect(await server.get("/v1/me")).toEqual({ name: "desk", role: "operator", channels: ["one"] });
  await expect(page.getByRole("main")).not.toContainText(desk);
  await pressTwice(page, button(page, "Delete desk"));
  await expect(page.getByRole("row", { name: /^desk/ })).toBeHidden();
  await expect(server.get("/v1/me")).rejects.toThrow();

  await link("API").click();
  await field(page, "Search routes").fill("VALID_FOR");
  await expect(page.locator("summary")).toHaveText([/guests.*valid_for_s/, /signed-urls.*valid_for_s/]);
  await page.locator("summary").last().click();
  const example = (await page.locator("pre").textContent())!;
  expect(example).toContain(server.url);
  const reply = execFileSync("sh", ["-c", example], {
    env: { PATH: process.env.PATH, LAMINA_TOKEN: admin },
    stdio: "pipe",
  });
  expect(JSON.parse(String(reply))).toHaveProperty("expires");

  await link("Guide").click();
  await expect(page.getByRole("heading", { name: "Signing in" })).toBeVisible();
  await expect(page.getByRole("article").getByRole("link")).toHaveCount(0);

  server.token = admin;
  const { secret } = (await server.put("/v1/tokens/plain", { role: "operator" })).status;
  await button(page, "Sign out").click();
  await field(page, "Token").fill(secret);
  await button(page, "Sign in").click();
  await expect(link("Recordings")).toBeVisible();
  await expect(link("Tokens")).toBeHidden();
});
