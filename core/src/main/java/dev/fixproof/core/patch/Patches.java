package dev.fixproof.core.patch;

import dev.fixproof.core.tree.Tree;
import java.util.ArrayList;
import java.util.List;

/** Applies and makes patches. Both work on trees in memory, and touch no disk. */
public final class Patches {
    public static final int MAX_BYTES = 32 << 20;

    private Patches() {}

    /** Applies a unified diff or a JSON list of edits, whole or not at all. No patch makes it throw. */
    public static PatchResult apply(Tree source, byte[] patch) {
        try {
            Ledger ledger = new Ledger();
            Draft draft = new Draft(source, ledger);
            applyTo(draft, textOf(patch), ledger);
            return draft.finish();
        } catch (Refusal refusal) {
            return new PatchResult.Refused(String.valueOf(refusal.getMessage()));
        }
    }

    /** The change between two trees in git's format, binary files included; empty where there is none. */
    public static byte[] diff(Tree before, Tree after) {
        return DiffWriter.write(before, after);
    }

    private static String textOf(byte[] patch) {
        if (patch.length > MAX_BYTES) {
            throw new Refusal("The patch is larger than %d MiB.".formatted(MAX_BYTES >> 20));
        }
        String text = Text.of(patch);
        if (Text.hasTooManyLines(text)) {
            throw new Refusal("The patch has more than %d lines.".formatted(Text.MAX_LINES));
        }
        return text.startsWith(Text.BOM) ? text.substring(Text.BOM.length()) : text;
    }

    private static void applyTo(Draft draft, String text, Ledger ledger) {
        DiffReader.Reading reading = new DiffReader(text, ledger).read();
        List<String> editLists = new ArrayList<>(
                reading.otherFences().stream().filter(EditList::resembles).toList());
        if (!reading.files().isEmpty()) {
            if (editLists.stream().anyMatch(json -> json.contains("\"file\""))) {
                throw new Refusal("The patch holds both a diff and a list of edits. Send one of them.");
            }
            new DiffApplier(draft, reading.files(), ledger).apply();
            return;
        }
        if (!editLists.isEmpty()) {
            ledger.repaired("took the edits out of a Markdown fence");
        } else if (EditList.resembles(text)) {
            editLists.add(text);
        } else {
            throw new Refusal("The patch holds no change. It must be UTF-8 text: a unified diff, with ---, +++ and @@"
                    + " lines, or a JSON list of {\"file\", \"find\", \"replace\"} edits.");
        }
        editLists.forEach(json -> EditList.apply(json, draft, ledger));
    }
}
