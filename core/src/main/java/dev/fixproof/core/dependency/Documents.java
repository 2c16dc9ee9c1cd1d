package dev.fixproof.core.dependency;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.toml.TomlMapper;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Parses the formats that manifests and lockfiles come in. Each parser is loaded when it is first needed. */
final class Documents {
    static final int MAX_BYTES = 32 << 20;

    private Documents() {}

    static JsonNode json(String text) {
        return only(read(JsonMapper.shared(), text));
    }

    static JsonNode toml(String text) {
        try {
            return Toml.MAPPER.readTree(text);
        } catch (JacksonException e) {
            throw unreadable(e);
        }
    }

    /** pnpm may put a document about its own version before the project's. */
    static JsonNode lastYaml(String text) {
        List<JsonNode> documents = read(Yaml.MAPPER, text);
        return only(documents.subList(Math.max(0, documents.size() - 1), documents.size()));
    }

    static Element xml(String text) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", "200");
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return builder.parse(new InputSource(new StringReader(text.strip())))
                    .getDocumentElement();
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new Unreadable(String.valueOf(e.getMessage()));
        }
    }

    /** A field's text; empty where it is missing, or is a list or a table. */
    static String text(JsonNode node, String field) {
        return text(node.path(field));
    }

    static String text(JsonNode node) {
        return node.isValueNode() && !node.isNull() ? node.asString() : "";
    }

    /** A key given twice is refused: the package manager might read the other one. */
    private static List<JsonNode> read(ObjectMapper mapper, String text) {
        try (MappingIterator<JsonNode> values = mapper.readerFor(JsonNode.class)
                .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readValues(text)) {
            return values.readAll();
        } catch (JacksonException e) {
            throw unreadable(e);
        }
    }

    private static JsonNode only(List<JsonNode> documents) {
        if (documents.size() != 1
                || documents.get(0) == null
                || !documents.get(0).isObject()) {
            throw new Unreadable("it is empty, or is not one table of keys and values");
        }
        return documents.get(0);
    }

    private static Unreadable unreadable(JacksonException e) {
        return new Unreadable(
                String.valueOf(e.getOriginalMessage()).lines().findFirst().orElse(""));
    }

    private static final class Toml {
        static final ObjectMapper MAPPER = new TomlMapper();
    }

    private static final class Yaml {
        static final ObjectMapper MAPPER = new YAMLMapper(YAMLFactory.builder()
                .loadSettings(
                        LoadSettings.builder().setCodePointLimit(MAX_BYTES).build())
                .build());
    }
}
