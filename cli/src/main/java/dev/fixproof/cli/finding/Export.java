package dev.fixproof.cli.finding;

import dev.fixproof.cli.terminal.Terminal;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** The formats in which findings go to other tools. */
enum Export {
    SARIF,
    CSV;

    /** Writes each finding as the source hands it over. */
    void write(Consumer<Consumer<JsonNode>> findings, Terminal terminal) {
        switch (this) {
            case SARIF -> SarifExport.write(findings, terminal);
            case CSV -> CsvExport.write(findings, terminal);
        }
    }
}
