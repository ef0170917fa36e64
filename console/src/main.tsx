import { render } from "preact";

import { connect } from "./api/live";
import { readSpec } from "./api/spec";
import { App } from "./app";

connect();
void readSpec();
// A file that is dropped beside its target would take the place of the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
render(<App />, document.body);
