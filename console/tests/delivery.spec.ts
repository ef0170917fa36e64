import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";

import { button, clipboard, expect, field, pressTwice, test } from "./fixtures";
import { ONE } from "./server";

test("an output is pushed and switched off and on, and its recording is uploaded", async ({ page, server }) => {
  let isRefusing = true;
  const origin = createServer((request, response) => {
    response.statusCode = isRefusing ? 403 : request.method === "PUT" ? 201 : 404;
    request.resume().on("end", () => response.end(isRefusing ? "Over quota" : ""));
  });
  await once(origin.listen(0, "127.0.0.1").unref(), "listening");
  const host = `127.0.0.1:${(origin.address() as AddressInfo).port}`;
  const take = { type: "file", path: "take.mp4", upload_url: `http://${host}/archive/` };
  await server.channel({ clock: "manual", outputs: { take, web: { type: "hls", segments: "fmp4", segment_s: 1 } } });
  const [dialog, web] = [page.getByRole("dialog"), page.getByRole("row", { name: /^web/ })];
  const video = dialog.getByRole("group", { name: "Video" });
  await page.goto(`${server.url}/#/channels/one/outputs`);

  await button(web, "Edit…").click();
  await field(dialog, "URL").fill(`http://me:hush@${host}/live/`);
  await field(dialog, "Low latency").check();
  await dialog.getByText("More", { exact: true }).click();
  await dialog.getByText("Subtitles", { exact: true }).click();
  await button(dialog.getByRole("group", { name: "Subtitles" }), "Add").click();
  await field(dialog, "Language").fill("fra");
  await dialog.getByText("Video", { exact: true }).click();
  await video.getByText("More", { exact: true }).click();
  await field(video, "Burn subtitles").fill("eng");
  await field(video, "Rate").fill("5");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();
  const settings = { low_latency: true, subtitles: [{ language: "fra" }], video: { rate: "5", burn_subtitles: "eng" } };
  expect(await server.get(`${ONE}/outputs/web`)).toMatchObject(settings);
  await server.fetch("POST", `${ONE}/step`, { frames: 60 });
  await expect(web).toContainText(/Pushed to http:..me:\*\*\*@.*files waiting.*403.*Over quota/);
  await button(web, "Copy DASH URL").click();
  await expect.poll(() => clipboard(page)).toBe(`${server.url}${ONE}/outputs/web/index.mpd`);

  const recorder = page.getByRole("row", { name: /^take/ });
  await pressTwice(page, button(recorder, "Switch off"));
  await expect(recorder).toContainText("Disabled");
  await page.getByRole("link", { name: "Recordings" }).click();
  await expect(field(page, "Recordings")).toContainText("Upload failing");
  await expect(field(page, "Being recorded")).toBeHidden();
  isRefusing = false;
  await expect(field(page, "Recordings")).toContainText("Uploaded", { timeout: 90_000 });

  await page.goBack();
  await expect(web).toContainText(/Running.*Nothing is waiting/);
  await button(recorder, "Switch on").click();
  await expect(button(recorder, "Switch off")).toBeVisible();
  await server.fetch("POST", `${ONE}/step`, { frames: 5 });
  await expect(recorder).toContainText("take-2.mp4");

  mkdirSync(join(server.folder, "media"), { recursive: true });
  writeFileSync(join(server.folder, "media/film.fra.srt"), "1\n00:00:01,000 --> 00:00:02,000\nBonjour\n");
  await page.goto(`${server.url}/#/media`);
  await expect(field(page, "Media files")).toContainText("Subtitles: fra");
});

test("the timeline shows an advert, and no gap in its place", async ({ page, server }) => {
  const event = (title: string, more = {}) => ({ title, duration_s: 300, source: { type: "bars" }, ...more });
  const events = [
    event("Soap", { advert: true }),
    event("News"),
    event("Cars", { advert: true }),
    event("Film", { duration_s: 86_400 }),
  ];
  await server.channel({ clock: "manual", schedule: { events } });
  await server.fetch("POST", `${ONE}/step`, { frames: 2 });
  await page.goto(`${server.url}/#/channels/one/rundown`);
  await expect(field(page, "Lane Schedule").locator(".block")).toHaveText(["Soap", "News", "Cars", "Film"]);
});
