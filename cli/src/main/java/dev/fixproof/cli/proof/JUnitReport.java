package dev.fixproof.cli.proof;

import dev.fixproof.cli.terminal.ControlCodes;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML with a test for each patch. Only {@code verified} passes: CI would take a skipped test for a good one. */
final class JUnitReport {
    private final List<Case> cases = new ArrayList<>();

    private record Case(String name, Outcome outcome, String summary, String evidence, long millis) {
        String element() {
            return switch (outcome) {
                case VERIFIED -> "system-out";
                case NOT_VERIFIED, INSUFFICIENT_EVIDENCE -> "failure";
                case ERROR -> "error";
            };
        }
    }

    void add(String patch, Proof proof) {
        cases.add(new Case(
                ControlCodes.escape(patch),
                proof.outcome(),
                ControlCodes.escape(proof.summary()),
                ProofPrinter.lines(patch, proof, false).stream()
                        .map(Line::plain)
                        .collect(Collectors.joining("\n")),
                proof.sandboxMillis()));
    }

    void write(Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuites");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "fixproof");
            xml.writeAttribute("tests", Integer.toString(cases.size()));
            xml.writeAttribute("failures", count("failure"));
            xml.writeAttribute("errors", count("error"));
            xml.writeAttribute("skipped", "0");
            xml.writeAttribute(
                    "time", seconds(cases.stream().mapToLong(Case::millis).sum()));
            for (Case each : cases) {
                write(xml, each);
            }
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(file + " could not be written: " + e.getMessage(), e);
        }
    }

    private static void write(XMLStreamWriter xml, Case each) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "fixproof");
        xml.writeAttribute("name", each.name());
        xml.writeAttribute("time", seconds(each.millis()));
        xml.writeStartElement(each.element());
        if (each.outcome() != Outcome.VERIFIED) {
            xml.writeAttribute("type", Words.of(each.outcome()));
            xml.writeAttribute("message", each.summary());
        }
        xml.writeCharacters(each.evidence());
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private String count(String element) {
        return Long.toString(
                cases.stream().filter(each -> each.element().equals(element)).count());
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString();
    }
}
