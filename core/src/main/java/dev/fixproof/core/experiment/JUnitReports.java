package dev.fixproof.core.experiment;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads JUnit XML that the code under test wrote. A file that is not well-formed vouches for no test. */
final class JUnitReports {
    private static final Set<String> NOT_PASSED = Set.of("failure", "error", "skipped");
    private static final Set<String> NOT_RUN = Set.of("skipped", "notrun", "disabled", "failed", "fail");
    private static final int MAX_NAME = 500;

    private final Map<String, Integer> passed = new HashMap<>();
    private final Set<String> failed = new HashSet<>();

    Map<String, Integer> passed() {
        return passed;
    }

    Set<String> failed() {
        return failed;
    }

    void readAll(InputStream tar) throws IOException {
        TarArchiveInputStream files = new TarArchiveInputStream(tar);
        while (files.getNextEntry() != null) {
            read(CloseShieldInputStream.wrap(files));
        }
    }

    void read(InputStream xml) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty("jdk.xml.maxElementDepth", 1000);
        Map<String, Integer> passedHere = new HashMap<>();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(xml);
            while (reader.hasNext()) {
                if (reader.next() == XMLStreamConstants.START_ELEMENT
                        && reader.getLocalName().equals("testcase")) {
                    String name = name(reader);
                    if (passes(reader)) {
                        passedHere.merge(name, 1, Integer::sum);
                    } else {
                        failed.add(name);
                    }
                }
            }
        } catch (XMLStreamException malformed) {
            return;
        }
        passedHere.forEach((name, count) -> passed.merge(name, count, Integer::sum));
    }

    private static String name(XMLStreamReader testCase) {
        String group = testCase.getAttributeValue(null, "classname");
        String name = (group == null || group.isEmpty() ? "" : group + ".") + attribute(testCase, "name");
        return name.substring(0, Math.min(name.length(), MAX_NAME));
    }

    /** Reads to the end of the test case. */
    private static boolean passes(XMLStreamReader reader) throws XMLStreamException {
        boolean passes = !NOT_RUN.contains(attribute(reader, "status"));
        for (int depth = 1; depth > 0; ) {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                passes &= !NOT_PASSED.contains(reader.getLocalName());
                depth++;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
        }
        return passes;
    }

    private static String attribute(XMLStreamReader element, String name) {
        return Objects.requireNonNullElse(element.getAttributeValue(null, name), "");
    }
}
