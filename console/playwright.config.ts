import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

// The one that the server draws templates with, so that no second browser is fetched.
const executablePath = execFileSync(
  "sh",
  ["-c", "command -v chromium-headless-shell || command -v chrome-headless-shell"],
  { encoding: "utf8" },
).trim();

export default defineConfig({
  testMatch: process.env.LAMINA_BENCH ? "*.bench.ts" : "*.spec.ts",
  projects: [
    { name: "console", testDir: "tests" },
    { name: "clients", testDir: "../tests/clients" },
  ],
  outputDir: "../target/console-tests",
  reporter: "list",
  workers: 2,
  // Patience for a busy machine. No test measures time.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath },
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 900 },
    timezoneId: "Europe/Berlin",
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
  },
});
