package dev.fixproof.api.dashboard;

import dev.fixproof.api.page.Badge;
import dev.fixproof.api.page.Tone;
import java.util.List;

/**
 * One row of a verification's grid.
 *
 * @param notes what the judge said of it
 */
public record Check(
        String name,
        List<String> tags,
        Badge before,
        Badge after,
        List<String> notes,
        List<Exhibit> sent,
        List<Exhibit> earlier,
        List<Exhibit> later) {

    /** It counts against the patch. */
    public boolean isDecisive() {
        return after.tone() == Tone.BAD || (after.tone() == Tone.WARN && before.tone() == Tone.INFO);
    }
}
