package dev.fixproof.api.person;

import dev.fixproof.api.problem.Misconfiguration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Where browsers reach the service: {@code FIXPROOF_PUBLIC_URL}, or else the address that this request came to. */
@Component
public class PublicAddress {
    private final String configured;

    PublicAddress(@Value("${fixproof.public-url:}") String url) {
        configured = url.strip().replaceFirst("/+$", "");
        if (!configured.isEmpty() && !configured.matches("https?://[^/?#\\s]+")) {
            throw new Misconfiguration(
                    "FIXPROOF_PUBLIC_URL is not a scheme and a host.",
                    "Write it like https://fixproof.example.com, with no path.");
        }
    }

    public String of(String path) {
        return (configured.isEmpty()
                        ? ServletUriComponentsBuilder.fromCurrentContextPath().toUriString()
                        : configured)
                + path;
    }

    public boolean isHttps() {
        return configured.startsWith("https:");
    }
}
