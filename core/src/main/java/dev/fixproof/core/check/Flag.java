package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The secret of one run, and the search for it in whatever form an attack may carry it out. */
public final class Flag {
    /** Stands for the flag in answers that are compared, since each run has its own. */
    public static final String MASK = "FIXPROOF_FLAG";

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
    private static final int LENGTH = 32;

    private final String value;
    private final Pattern asIs;
    private final List<byte[]> forms = new ArrayList<>();
    /** Hashes of each form's last eight characters, so that one pass over the output serves every form. */
    private final BitSet endings = new BitSet();

    /** Looks for any secret of at least eight letters and digits. */
    public Flag(String value) {
        this.value = value;
        this.asIs = Pattern.compile(value, Pattern.LITERAL | Pattern.CASE_INSENSITIVE);
        String reversed = new StringBuilder(value).reverse().toString();
        for (String text :
                List.of(value, reversed, value.toUpperCase(Locale.ROOT), reversed.toUpperCase(Locale.ROOT))) {
            addForm(text);
            addForm(HexFormat.of().formatHex(text.getBytes(ISO_8859_1)));
            for (int offset = 0; offset < 3; offset++) {
                addForm(base64Core(text, offset));
            }
        }
    }

    public static Flag random() {
        StringBuilder text = new StringBuilder();
        RANDOM.ints(LENGTH, 0, ALPHABET.length()).forEach(index -> text.append(ALPHABET.charAt(index)));
        return new Flag(text.toString());
    }

    public String value() {
        return value;
    }

    public String mask(String text) {
        return asIs.matcher(text).replaceAll(MASK);
    }

    /** The stretch of the text that holds the flag, in any of its forms. */
    public Optional<String> findIn(String text) {
        // Undoing escapes would swallow the start of a flag that merely follows a % or a backslash, so both are tried.
        Optional<String> found = search(text, false);
        return found.isEmpty() && (text.indexOf('%') >= 0 || text.indexOf('\\') >= 0) ? search(text, true) : found;
    }

    /** The part of an encoding that is the same whatever bytes stand around the text. */
    private static String base64Core(String text, int offset) {
        byte[] bytes = (" ".repeat(offset) + text).getBytes(ISO_8859_1);
        return Base64.getEncoder().encodeToString(bytes).substring((offset * 4 + 2) / 3, bytes.length * 4 / 3);
    }

    private void addForm(String text) {
        byte[] form = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "").getBytes(ISO_8859_1);
        long ending = 0;
        for (byte letter : form) {
            ending = (ending << 8) | letter;
        }
        forms.add(form);
        endings.set(hash(ending));
    }

    /** Reads letters and digits only, in lower case, so that line wrapping, separators and UTF-16 hide nothing. */
    private Optional<String> search(String text, boolean unescape) {
        int ring = 256;
        byte[] letters = new byte[ring];
        int[] starts = new int[ring];
        int count = 0;
        long ending = 0;
        int at = 0;
        while (at < text.length()) {
            int start = at;
            int letter = text.charAt(at++);
            if (unescape && letter == '%' && isHexPair(text, at)) {
                letter = HexFormat.fromHexDigits(text, at, at + 2);
                at += 2;
            } else if (unescape && letter == '\\' && at < text.length() && "nrt".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            letter = letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
            if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
                letters[count % ring] = (byte) letter;
                starts[count++ % ring] = start;
                ending = (ending << 8) | letter;
                int length = endings.get(hash(ending)) ? lengthOfFormEndingAt(letters, count) : 0;
                if (length > 0) {
                    return Optional.of(text.substring(starts[(count - length) % ring], at));
                }
            }
        }
        return Optional.empty();
    }

    private int lengthOfFormEndingAt(byte[] ring, int end) {
        for (byte[] form : forms) {
            if (form.length <= end) {
                byte[] seen = new byte[form.length];
                for (int i = 0; i < seen.length; i++) {
                    seen[i] = ring[(end - form.length + i) % ring.length];
                }
                if (Arrays.equals(seen, form)) {
                    return form.length;
                }
            }
        }
        return 0;
    }

    private static boolean isHexPair(String text, int at) {
        return at + 1 < text.length()
                && HexFormat.isHexDigit(text.charAt(at))
                && HexFormat.isHexDigit(text.charAt(at + 1));
    }

    private static int hash(long ending) {
        return (int) ((ending * 0x9E3779B97F4A7C15L) >>> 46);
    }
}
