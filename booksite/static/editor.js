// Swaps a cell's listing for prism-code-editor.
let library;

async function load(base) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  const styled = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  link.href = `${base}layout.css`;
  document.head.append(link);
  const files = ["index", "extensions/commands/index", "prism/languages/python", "languages/python"];
  const [, core, commands] = await Promise.all([styled, ...files.map((f) => import(`${base}${f}.js`))]);
  return { ...core, ...commands };
}

export async function openEditor(base, cell) {
  const { createEditor, defaultKeymap, editHistory, editorCommands } = await (library ??= load(base));
  const keys = {
    ...defaultKeymap,
    "8+Enter": () => (cell.run(), true), // Shift+Enter, as the default keymap spells it
    Escape: () => (cell.buttons.run.focus(), true),
  };
  cell.input.replaceChildren();
  const editor = createEditor(
    cell.input,
    {
      language: "python",
      value: cell.source,
      tabSize: 4,
      lineNumbers: false,
      onUpdate: (source) => cell.changed(source),
    },
    editorCommands(keys),
    editHistory(),
  );
  editor.textarea.setAttribute("aria-label", book.words.editor);
  return editor;
}
