const STEPS = 2;
const MARKUP = `
<style>
  main { position: absolute; left: 5vw; top: 6vh; font: 700 3.2vh Inter, "DejaVu Sans", sans-serif; color: #fff; }
  section, #note { clip-path: inset(0 100% 0 0); transition: clip-path .5s cubic-bezier(.2, .8, .2, 1); }
  section { display: flex; background: #0c1024f2; }
  span { padding: 1vh 2.2vh; }
  #home { border-left: .8vh solid #ff9628; }
  #away { border-right: .8vh solid #3ca0ff; }
  #homeScore, #awayScore { padding-inline: 1.6vh; color: #0c1024; background: #f4f6fb; font-variant-numeric: tabular-nums; }
  #homeScore { margin-right: .25vh; }
  #note { padding: .6vh; text-align: center; font-size: 2.1vh; font-weight: 400; background: #182044f0; clip-path: inset(0 0 100% 0); }
  [data-step] section, [data-step="1"] #note { clip-path: inset(0); }
</style>
<main>
  <section><span id="home"></span><span id="homeScore"></span><span id="awayScore"></span><span id="away"></span></section>
  <div id="note"></div>
</main>`;

export default class Scoreboard extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  #step;

  async load({ data }) {
    this.#root.innerHTML = MARKUP;
    return this.updateAction({ data });
  }

  async updateAction({ data }) {
    for (const [id, value] of Object.entries(data)) this.#root.getElementById(id)?.replaceChildren(String(value));
    return { statusCode: 200 };
  }

  async playAction({ goto, delta = 1, skipAnimation }) {
    const step = goto ?? (this.#step ?? -1) + delta;
    await this.#show(step >= 0 && step < STEPS ? step : undefined, skipAnimation);
    return { statusCode: 200, currentStep: this.#step };
  }

  async stopAction({ skipAnimation }) {
    await this.#show(undefined, skipAnimation);
    return { statusCode: 200 };
  }

  async customAction({ payload, skipAnimation }) {
    const flash = { background: ["#ff9628", "transparent"] };
    await this.#root.getElementById(payload.team).animate(flash, { duration: skipAnimation ? 0 : 400, iterations: 3 }).finished;
    return { statusCode: 200 };
  }

  async dispose() {
    this.#root.replaceChildren();
    return { statusCode: 200 };
  }

  async #show(step, skipAnimation) {
    const main = this.#root.querySelector("main");
    this.#step = step;
    if (step === undefined) delete main.dataset.step;
    else main.dataset.step = step;
    const animations = this.#root.getAnimations();
    if (skipAnimation) animations.forEach((animation) => animation.finish());
    await Promise.allSettled(animations.map((animation) => animation.finished));
  }
}
