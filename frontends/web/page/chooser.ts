// The dialog in which the user chooses among a cell's candidates.
import type { Candidate, Point } from "../weft/index.js";
import { byId, make, swatch } from "./dom.js";
import type { Playground } from "./playground.js";
import type { Board } from "./protocol.js";

const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

function candidateButton(board: Board, { pose, share }: Candidate): HTMLButtonElement {
    const { name = "", turns = 0, mirrored = false } = board.palette[pose] ?? {};
    const title = `${name}${mirrored ? ", mirrored" : ""}${turns ? `, turned ${turns * 90}°` : ""}`;
    const chance = percent.format(share);
    return make(
        "button",
        { title, ariaLabel: `${title}, ${chance}` },
        swatch(board, pose),
        make("span", {}, name),
        make("small", {}, chance),
    );
}

export async function offerCandidates(playground: Playground, at: Point): Promise<void> {
    playground.playing = false;
    const candidates = await playground.enqueue(() => playground.remote.call("candidates", at));
    const board = playground.stage.scene?.board;
    if (!board) return;
    const buttons = candidates.map((candidate) => {
        const button = candidateButton(board, candidate);
        button.onclick = ({ detail }) => {
            if (detail < 2) playground.act(["collapse", at, candidate.pose]);
        };
        return button;
    });
    const dialog = byId<HTMLDialogElement>("chooser");
    byId("chooser-title").textContent = `What [${at.join(", ")}] can still be`;
    byId("candidates").replaceChildren(...buttons);
    dialog.onclick = (event) => {
        // A double click on the map ends here. The form fills the dialog, but not its backdrop.
        if (event.detail > 1) event.preventDefault();
        else if (event.target === dialog) dialog.close();
    };
    dialog.showModal();
    buttons[0]?.focus();
}
