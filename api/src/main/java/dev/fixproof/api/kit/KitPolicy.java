package dev.fixproof.api.kit;

import dev.fixproof.api.quota.Quota;
import dev.fixproof.api.quota.Quotas;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.kit.Attack;
import dev.fixproof.core.kit.Generate;
import dev.fixproof.core.kit.Kit;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;
import org.springframework.util.AntPathMatcher;

/** What the operator lets a tenant's kits ask for. */
@Component
class KitPolicy {
    private static final AntPathMatcher PATTERNS = new AntPathMatcher();

    /** The images that every tenant may use. Without such a list, one tenant could run another's private image. */
    @ConfigurationProperties("fixproof")
    record Settings(@DefaultValue("fixproof/*") List<String> images) {}

    private final Settings settings;
    private final Quotas quotas;

    KitPolicy(Settings settings, Quotas quotas) {
        this.settings = settings;
        this.quotas = quotas;
    }

    void check(UUID tenant, Kit kit) {
        Quota quota = quotas.of(tenant);
        List<String> allowed = Stream.concat(settings.images().stream(), quota.images().stream())
                .toList();
        for (String image : kit.images()) {
            if (allowed.stream()
                    .noneMatch(pattern -> PATTERNS.match(pattern, image) || image.startsWith(pattern + ":"))) {
                throw new FixproofException(
                        ErrorCode.INVALID_KIT,
                        "The image %s is not allowed. Use one that matches %s, or ask the operator to add it to FIXPROOF_IMAGES or to the tenant's 'images'."
                                .formatted(image, String.join(" or ", allowed)));
            }
        }
        double longestAttack = Stream.concat(
                        kit.attacks().stream().map(Attack::seconds),
                        kit.generate().stream().map(Generate::seconds))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
        atMost(kit.limits().memoryBytes() >> 20, quota.kitMemoryMb(), "MB of memory", "kitMemoryMb");
        atMost(kit.limits().diskBytes() >> 20, quota.kitDiskMb(), "MB of disk", "kitDiskMb");
        atMost(kit.limits().cpus(), quota.kitCpus(), "processors", "kitCpus");
        atMost(kit.limits().pids(), quota.kitPids(), "processes", "kitPids");
        atMost(
                Math.max((double) kit.timeout().toSeconds(), longestAttack),
                quota.kitSeconds(),
                "seconds",
                "kitSeconds");
    }

    private static void atMost(Number asked, long cap, String unit, String name) {
        if (asked.doubleValue() > (double) cap) {
            throw new FixproofException(
                    ErrorCode.TOO_LARGE,
                    "The kit asks for more than the tenant's %d %s. Lower its limits, or ask the operator to raise '%s'."
                            .formatted(cap, unit, name));
        }
    }
}
