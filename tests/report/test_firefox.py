"""The page in Firefox. Playwright drives only its own build, so a script reports back."""

import json
import shutil
import subprocess
from threading import Timer

import pytest

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 120  # seconds
READER = """<script type="module">
const find = (selector) => document.querySelector(selector);
const tell = (seen) => dump(`SEEN ${JSON.stringify(seen)}\\n`);
const settled = async () => {
  do await new Promise((resume) => setTimeout(resume, 100));
  while (document.body.ariaBusy !== "false");
};
addEventListener("error", ({ message }) => tell({ error: message }));
addEventListener("unhandledrejection", ({ reason }) => tell({ error: `${reason}` }));
await settled();
const verdict = find("#seat_verdict p").textContent;
const undrawn = [...document.querySelectorAll("figure:not(:has(.chart svg))")].map(({ id }) => id);
find("#scenario").value = "next_election";
find("#scenario").dispatchEvent(new Event("change", { bubbles: true }));
await settled();
const finding = find("#seat_finding p").textContent;
history.back();
await settled();
const scenario = find("#scenario").value;
HTMLAnchorElement.prototype.click = async function () {
  const picture = Object.assign(new Image(), { src: this.href });
  await picture.decode();
  tell({ verdict, undrawn, finding, scenario, width: picture.naturalWidth });
};
find("#seat_map [data-save=png]").click();
</script>"""


@pytest.mark.skipif(FIREFOX is None, reason="needs Firefox on the PATH")
def test_firefox_follows_a_link_draws_goes_back_and_saves(report_of, sample_folder, seat, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(report_of(sample_folder).read_text("utf-8") + READER, "utf-8")
    (tmp_path / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    options = ["--headless", "--offline", "--no-remote", "--profile", tmp_path]
    command = [FIREFOX, *options, f"{page.as_uri()}#seat_id={seat}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as firefox:
        (timer := Timer(PATIENCE, firefox.terminate)).start()
        line = next((line for line in firefox.stdout if line.startswith("SEEN ")), "SEEN {}")
        timer.cancel()
        firefox.terminate()
    seen = json.loads(line.removeprefix("SEEN "))
    assert seen.get("verdict", "").startswith(seat), seen
    assert seen["finding"].startswith("At the next election")
    assert (seen["undrawn"], seen["scenario"], seen["width"]) == ([], "current_polls", 1600)
