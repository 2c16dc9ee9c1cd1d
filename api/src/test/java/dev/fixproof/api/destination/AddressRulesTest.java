package dev.fixproof.api.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.api.problem.Misconfiguration;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every address here is a literal, so nothing is looked up, and nothing connects. */
class AddressRulesTest {
    private static boolean permits(String literal, String... allowed) throws UnknownHostException {
        return new AddressRules(List.of(allowed)).permit("Hooks.example", InetAddress.getByName(literal));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "127.0.0.1",
                "127.255.0.9",
                "10.0.0.1",
                "172.16.0.1",
                "172.31.255.255",
                "192.168.1.1",
                "169.254.7.7",
                "100.64.0.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fe80::1",
                "fd12::1",
                "fec0::1",
                "ff02::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::10.0.0.1",
                "64:ff9b:1::1",
                "2002:a00:1::",
                "2001::1"
            })
    void refusesWhatIsNotPublic(String literal) throws UnknownHostException {
        assertThat(permits(literal)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "11.0.0.1",
                "172.32.0.1",
                "100.128.0.1",
                "32.1.0.1",
                "223.255.255.1",
                "2a00::1",
                "64:ff9b::11.0.0.1"
            })
    void permitsWhatIsPublic(String literal) throws UnknownHostException {
        assertThat(permits(literal)).isTrue();
    }

    @Test
    void theOperatorAllowsRangesAndNames() throws UnknownHostException {
        assertThat(permits("10.1.2.3", " 10.1.0.0/16", "")).isTrue();
        assertThat(permits("10.2.2.3", "10.1.0.0/16", "fd00::/8")).isFalse();
        assertThat(permits("fd12::1", "10.1.0.0/16", "FD00::/8")).isTrue();
        assertThat(permits("10.2.2.3", "hooks.EXAMPLE")).isTrue();
        assertThat(permits("10.2.2.3", "example")).isFalse();
    }

    @Test
    void aMistypedExceptionStopsTheStart() {
        assertThatThrownBy(() -> new AddressRules(List.of("http://hooks.example")))
                .isInstanceOf(Misconfiguration.class);
    }
}
