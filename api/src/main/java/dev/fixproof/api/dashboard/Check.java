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
        Kind kind,
        String name,
        List<String> tags,
        Badge before,
        Badge after,
        List<String> notes,
        List<Exhibit> sent,
        List<Exhibit> earlier,
        List<Exhibit> later) {

    /** What sort of check it is. */
    public enum Kind {
        ATTACK("The attack"),
        BENIGN("The failing check"),
        OTHER("What went wrong");

        private final String heading;

        Kind(String heading) {
            this.heading = heading;
        }

        public String heading() {
            return heading;
        }
    }

    /** It counts against the patch. */
    public boolean isDecisive() {
        return after.tone() == Tone.BAD || (after.tone() == Tone.WARN && before.tone() == Tone.INFO);
    }
}
