import { rmSync } from "node:fs";
import { join } from "node:path";

import { button, expect, field, pressTwice, test } from "./fixtures";
import { ONE, file } from "./server";

test.beforeEach(({ server }) => {
  for (const color of ["red", "lime", "blue"]) server.clip(`media/${color}.mp4`, color, 200);
});

test("a playlist is made, filled and reordered by dragging", async ({ page, server }) => {
  await server.channel();
  await page.goto(`${server.url}/#/channels/one/rundown`);
  const [bin, list] = [field(page, "Media files"), field(page, "Items")];
  const rows = list.getByRole("listitem");
  await button(page, "New playlist").click();
  await expect(button(page, "Play red.mp4")).toBeVisible();
  await bin.getByText("red.mp4").dragTo(page.getByText("Nothing is listed yet"));
  await expect.poll(() => server.colorAt(0.5, 0.5)).toBe("red");
  await button(page, "Add lime.mp4").click();
  await bin.getByText("blue.mp4").dragTo(list.getByText("lime.mp4"));
  await expect(rows).toHaveText([/Now.*red/, /Next.*blue/, /lime/]);

  await list.getByText("lime.mp4").dragTo(list.getByText("blue.mp4"));
  await expect(rows).toHaveText([/Now.*red/, /Next.*lime.*3:20/, /blue/]);
  await expect(field(page, "Timeline").locator(".block.next")).toHaveText("lime.mp4");
  await pressTwice(page, button(rows.nth(2), "Play now"));
  await expect.poll(() => server.colorAt(0.5, 0.5)).toBe("blue");

  rmSync(join(server.folder, "media/lime.mp4"));
  await expect(rows.nth(1)).toContainText("Missing");
});

test("a schedule is imported, checked, reordered and logged", async ({ page, server }) => {
  await server.channel();
  await page.goto(`${server.url}/#/channels/one/rundown`);
  const [dialog, list, timeline] = [page.getByRole("dialog"), field(page, "Events"), field(page, "Timeline")];
  const rows = list.getByRole("listitem");
  const send = async (...lines: string[]) => {
    const buffer = Buffer.from(["start,title,file,duration", ...lines].join("\n"));
    await field(dialog, "File").setInputFiles({ name: "day.csv", mimeType: "text/csv", buffer });
    await button(dialog, "Import").click();
  };
  const inMinutes = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString();

  await button(page, "Import…").click();
  await send("soon,News,red.mp4,", ",Weather,lime.mp4,", ",Sport,blue.mp4,long");
  await expect(dialog.getByRole("row")).toHaveText([/^Row 2.*soon/, /^Row 4.*long/]);
  await send(
    `${inMinutes(-0.1)},News,red.mp4,`,
    ",Weather,lime.mp4,",
    ",Sport,blue.mp4,",
    `${inMinutes(30)},Film,gone.mp4,600`,
  );
  await expect(rows).toHaveText([/Now.*News/, /Next.*Weather/, /Sport/, /Film.*Missing/]);
  await expect(field(page, "What the import changed")).toContainText("4 events added");
  await expect(timeline.locator(".block")).toHaveText(["News", "Weather", "Sport", "Gap", "Film", "Gap"]);
  await expect(timeline.locator(".block.missing")).toHaveText("Film");

  await list.getByText("Sport").dragTo(list.getByText("Weather"));
  await expect(rows).toHaveText([/Now.*News/, /Next.*Sport/, /Weather/, /Film/]);
  await expect(button(rows.nth(1), "Move up")).toBeDisabled();
  await button(rows.nth(1), "Edit…").click();
  await field(dialog, "Duration").fill("-1");
  await button(dialog, "Save").click();
  await expect(field(dialog, "Duration")).toHaveAccessibleDescription(/duration_s/);
  await button(dialog, "Cancel").click();

  await pressTwice(page, button(page, "Take next"));
  await expect.poll(() => server.colorAt(0.5, 0.5)).toBe("blue");
  await button(page, "As-run log").click();
  // The frames in which the schedule was being joined, if any, are a gap.
  const aired = field(page, "As-run log").getByRole("listitem").filter({ hasNotText: "being joined" });
  await expect(aired).toHaveText([/Now.*Sport/, /News/]);
  const saved = page.waitForEvent("download");
  await button(page, "Download CSV").click();
  expect(String(await (await (await saved).createReadStream()).toArray())).toContain("News");
});

test("a mended file shows what it would remove, and a deleted channel's log stays", async ({ page, server }) => {
  await server.channel({ schedule: { filler: file("red.mp4") } });
  await page.goto(`${server.url}/#/channels/one/rundown`);
  const dialog = page.getByRole("dialog");
  for (const [year, changes] of [
    [2209, [/Added.*Sport/, /Added.*News/]],
    [2099, [/Removed.*News/, /Added.*News/]],
  ] as const) {
    await button(page, "Import…").click();
    const buffer = Buffer.from(`start,title,file\n2099-03-04 17:00,Sport,red.mp4\n${year}-03-04 18:00,News,red.mp4`);
    await field(dialog, "File").setInputFiles({ name: "day.csv", mimeType: "text/csv", buffer });
    await expect(dialog.getByRole("row")).toHaveText([...changes]);
    await button(dialog, "Import").click();
  }
  await expect(field(page, "What the import changed")).toContainText("1 event added, 0 replaced, 1 removed");
  await expect(field(page, "Events").getByRole("listitem")).toHaveCount(2);

  await button(page, "Delete…").click();
  await field(dialog, "Name").fill("one");
  await button(dialog, "Delete channel").click();
  await page.getByRole("link", { name: "one", exact: true }).click();
  await expect(page.getByRole("listitem").first()).toContainText("Filler");
  await button(page, "Clear…").click();
  await field(dialog, "Name").fill("one");
  await button(dialog, "Clear log").click();
  await expect.poll(() => server.get("/v1/as-run")).toEqual([]);
});

test("a file that is dropped above the event on air does not cut it", async ({ page, server }) => {
  const events = [-600, -5].map((seconds) => ({
    start: new Date(Date.now() + seconds * 1000).toISOString(),
    source: file(seconds < -5 ? "lime.mp4" : "red.mp4"),
  }));
  await server.channel({ schedule: { events } });
  await page.goto(`${server.url}/#/channels/one/rundown`);
  const rows = field(page, "Events").getByRole("listitem");
  await expect(rows).toHaveText([/lime/, /Now.*red/]);
  await field(page, "Media files").getByText("blue.mp4").dragTo(rows.nth(0));
  await expect(rows).toHaveText([/blue/, /lime/, /Now.*red/]);
  await field(page, "Media files").getByText("blue.mp4").dragTo(rows.nth(2));
  await expect(rows).toHaveText([/blue/, /lime/, /blue/, /Now.*red/]);
  expect(await server.get(`${ONE}/as-run`)).not.toContainEqual(expect.objectContaining({ source: "blue.mp4" }));
});
