package dev.fixproof.core.family;

import java.util.List;
import java.util.Map;

/**
 * The built-in attacks of one class of weakness.
 *
 * @param honest stands in where the kit shows no honest value
 * @param takesIds each variant is sent once for each of the entry's {@code ids}
 * @param takesXml its payloads are whole documents
 * @param plant lines of shell that are run in the target's container first. Each is filled for every attack, and run
 *     once for each distinct result.
 * @param found the values that {@code plant} may print, as {@code name=value}, and their defaults
 * @param awkward honest input that a careless fix mangles, by name
 */
public record Family(
        String name,
        int cwe,
        String honest,
        boolean takesIds,
        boolean takesXml,
        List<Template> plant,
        Map<String, String> found,
        List<Variant> variants,
        Map<String, Template> awkward) {}
