package dev.fixproof.core.dependency;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** One pom.xml as it is written, or one of its profiles, which has the same parts. */
record Pom(String file, Element element) {

    static Pom parse(String file, String text) {
        Element root = Documents.xml(text);
        if (!root.getTagName().equals("project")) {
            throw new Unreadable("it has no <project>");
        }
        return new Pom(file, root);
    }

    /** The elements at a path of names; * is any name. */
    List<Pom> all(String... path) {
        List<Pom> found = List.of(this);
        for (String name : path) {
            List<Pom> children = new ArrayList<>();
            for (Pom parent : found) {
                for (Node node = parent.element.getFirstChild(); node != null; node = node.getNextSibling()) {
                    if (node instanceof Element child
                            && (name.equals("*") || child.getTagName().equals(name))) {
                        children.add(new Pom(file, child));
                    }
                }
            }
            found = children;
        }
        return found;
    }

    String text(String... path) {
        List<Pom> found = all(path);
        return found.isEmpty()
                ? ""
                : found.get(found.size() - 1).element.getTextContent().strip();
    }

    String inherited(String name) {
        return text(name).isEmpty() ? text("parent", name) : text(name);
    }

    String coordinates() {
        return inherited("groupId") + ":" + text("artifactId");
    }

    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        all("properties", "*").forEach(property -> properties.put(property.element.getTagName(), property.text()));
        return properties;
    }
}
