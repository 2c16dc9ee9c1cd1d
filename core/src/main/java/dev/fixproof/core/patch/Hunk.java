package dev.fixproof.core.patch;

import java.util.List;

/**
 * One hunk of a diff.
 *
 * @param patchLine where its header stands in the patch
 * @param start the index of the first line of the file that it covers, as its header has it; negative if unstated
 * @param lines each with its sign, and with its ending unless the diff says that it has none
 * @param doubtful how many of the last lines were empty in the patch, and so may be spacing and not context
 */
record Hunk(int patchLine, int start, List<String> lines, int doubtful) {

    List<String> oldLines() {
        return lines.stream()
                .filter(line -> line.charAt(0) != '+')
                .map(line -> line.substring(1))
                .toList();
    }

    boolean endsWithoutNewline(char ignoredSign) {
        return lines.stream().anyMatch(line -> line.charAt(0) != ignoredSign && !line.endsWith("\n"));
    }

    Hunk withoutDoubtfulLines() {
        return new Hunk(patchLine, start, lines.subList(0, lines.size() - doubtful), 0);
    }
}
