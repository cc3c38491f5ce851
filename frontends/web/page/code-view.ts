// The editor's component: CodeMirror, with completions from the schema of models.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { json, jsonLanguage } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { getLanguageService, TextDocument } from "vscode-json-languageservice";
import type { Span } from "./locate.js";
import { fetchOk } from "./transfer.js";

const service = getLanguageService({
    schemaRequestService: async () => (await fetchOk("model.schema.json")).text(),
});
service.configure({ schemas: [{ uri: "weft://model", fileMatch: ["*"] }] });

const COLORS = HighlightStyle.define([
    { tag: tags.propertyName, color: "var(--blue)" },
    { tag: tags.string, color: "var(--green)" },
    { tag: [tags.number, tags.bool, tags.null], color: "var(--gold)" },
]);

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(/"[\w-]*/);
    if (!word && !context.explicit) return null;
    const text = TextDocument.create("model.json", "json", 0, context.state.doc.toString());
    const found = await service.doComplete(
        text,
        text.positionAt(context.pos),
        service.parseJSONDocument(text),
    );
    const options = (found?.items ?? [])
        .map(({ label, filterText, documentation }) => ({
            label: filterText ?? label,
            ...(typeof documentation === "string" && { info: documentation }),
        }))
        .filter(({ label }) => label.startsWith(word?.text ?? ""));
    const isClosed = word && context.state.sliceDoc(context.pos, context.pos + 1) === '"';
    return {
        from: word?.from ?? context.pos,
        to: context.pos + (isClosed ? 1 : 0),
        options,
        filter: false,
    };
}

export class CodeView {
    readonly #view: EditorView;
    readonly #fault = new Compartment();
    readonly #extensions: Extension;

    /** `onType` is not told of what `show` does. */
    constructor(parent: HTMLElement, onType: (text: string) => void) {
        this.#extensions = [
            basicSetup,
            json(),
            jsonLanguage.data.of({ autocomplete: complete }),
            syntaxHighlighting(COLORS),
            EditorView.darkTheme.of(true),
            EditorView.lineWrapping,
            EditorView.contentAttributes.of({
                id: "model",
                "aria-label": "Rules",
                "aria-errormessage": "model-error",
            }),
            EditorView.updateListener.of(({ docChanged, state }) => {
                if (docChanged) onType(state.doc.toString());
            }),
            this.#fault.of([]),
        ];
        this.#view = new EditorView({ parent });
    }

    show(doc: string): void {
        const isShown = this.#view.contentDOM.id && doc === this.#view.state.doc.toString();
        if (!isShown)
            this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    }

    /** Marks a fault, or none. The caret and the view stay where they are. */
    mark(span: Span | undefined): void {
        const [start, end] = span?.map((at) => Math.min(at, this.#view.state.doc.length)) ?? [];
        const marks =
            start !== undefined && end !== undefined && start < end
                ? Decoration.mark({ tagName: "mark" }).range(start, end)
                : [];
        const extensions = [
            EditorView.decorations.of(Decoration.set(marks)),
            EditorView.contentAttributes.of({ "aria-invalid": String(span !== undefined) }),
        ];
        this.#view.dispatch({ effects: this.#fault.reconfigure(extensions) });
    }
}
