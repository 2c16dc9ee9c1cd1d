package dev.fixproof.sandbox.cell;

import dev.fixproof.core.sandbox.CellSpec;
import java.util.LinkedHashMap;
import java.util.Map;

/** The part that a container plays in its cell. */
public record Role(String name) {
    public static final Role APP = new Role("app");
    public static final Role SCRIPTS = new Role("scripts");

    public static Role service(String name) {
        return new Role(name + " service");
    }

    /** The containers that a cell of this shape has besides its relay, each with its image. */
    public static Map<Role, String> imagesOf(CellSpec spec) {
        Map<Role, String> images = new LinkedHashMap<>();
        images.put(APP, spec.image());
        if (spec.kitPlace() == CellSpec.KitPlace.SCRIPTS) {
            images.put(SCRIPTS, spec.image());
        }
        spec.services().forEach((name, image) -> images.put(service(name), image));
        return images;
    }

    public boolean holdsKit(CellSpec spec) {
        return equals(SCRIPTS) || (equals(APP) && spec.kitPlace() == CellSpec.KitPlace.APP);
    }

    public long sourceRoom(CellSpec spec) {
        return equals(APP) ? spec.sourceRoom() : 0;
    }
}
