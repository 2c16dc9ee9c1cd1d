package dev.fixproof.core.kit;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.ByteArrayInputStream;
import java.util.Locale;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Finds a kit's {@code fixproof.yml} and parses it as YAML, within limits. */
final class Manifest {
    static final int MAX_BYTES = 4 << 20;
    static final int MAX_DEPTH = 100;

    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setCodePointLimit(MAX_BYTES)
            .setBufferSize(1 << 16)
            .setMaxAliasesForCollections(10_000)
            .build();

    private Manifest() {}

    static Value parse(Tree folder) {
        TreeFile file = folder.file(Kit.MANIFEST).filter(TreeFile::isFile).orElseThrow(() -> missingFrom(folder));
        if (file.size() > MAX_BYTES) {
            throw fault(1, "the file is larger than 4 MiB. Move long inputs into files that a script reads.");
        }
        try {
            StreamReader text =
                    new StreamReader(SETTINGS, new YamlUnicodeReader(new ByteArrayInputStream(file.bytes())));
            return new Composer(SETTINGS, new ShallowParser(text))
                    .getSingleNode()
                    .map(Value::root)
                    .orElseThrow(() -> fault(1, "the file is empty. Begin it with 'version: 1'."));
        } catch (MarkedYamlEngineException e) {
            throw fault(
                    e.getProblemMark().map(Mark::getLine).orElse(0) + 1,
                    "this is not valid YAML: %s. Indent with spaces, and put quotes around text that holds any of : { } [ ] , # & *"
                            .formatted(e.getProblem()));
        } catch (YamlEngineException e) {
            throw fault(1, "the file cannot be read as YAML (%s). Save it as UTF-8 text.".formatted(e.getMessage()));
        }
    }

    static FixproofException fault(int line, String problem) {
        return new FixproofException(ErrorCode.INVALID_KIT, "%s:%d: %s".formatted(Kit.MANIFEST, line, problem));
    }

    private static FixproofException missingFrom(Tree folder) {
        String mend = folder.files().keySet().stream()
                .filter(path -> path.fileName().toLowerCase(Locale.ROOT).startsWith("fixproof.y"))
                .findFirst()
                .map(path -> "It has %s: that must be a plain file named %s, at the top of the kit."
                        .formatted(path, Kit.MANIFEST))
                .orElse("A kit is a folder with that file at its top.");
        return new FixproofException(ErrorCode.INVALID_KIT, "The kit has no %s. %s".formatted(Kit.MANIFEST, mend));
    }

    /** The composer recurses, so depth must be refused before it overflows the stack. */
    private static final class ShallowParser extends ParserImpl {
        private int depth;

        ShallowParser(StreamReader text) {
            super(SETTINGS, text);
        }

        @Override
        public Event next() {
            Event event = super.next();
            if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
                throw fault(
                        event.getStartMark().map(Mark::getLine).orElse(0) + 1,
                        "this is nested more than %d deep. Send such a document as 'body' text.".formatted(MAX_DEPTH));
            }
            return event;
        }
    }
}
