package dev.fixproof.cli.shell;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.util.Map;
import java.util.Optional;

/** The surroundings of one call. A command gets it by declaring a constructor that takes nothing else. */
public record Shell(Terminal terminal, Map<String, String> environment) {

    /** A fault in how the command was called, which exits with 2. */
    public static FixproofException wrongCall(String message) {
        return new FixproofException(ErrorCode.INVALID_INPUT, message);
    }

    /** An environment variable, unless it is unset or blank. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public boolean hasServer() {
        return variable("FIXPROOF_URL").isPresent();
    }

    /** A new client of the server that the environment names. */
    public ApiClient api() {
        return api(variable("FIXPROOF_TOKEN"));
    }

    /** The same, with the operator's token where there is one. */
    public ApiClient operatorApi() {
        return api(variable("FIXPROOF_OPERATOR_TOKEN").or(() -> variable("FIXPROOF_TOKEN")));
    }

    private ApiClient api(Optional<String> given) {
        String url = variable("FIXPROOF_URL")
                .orElseThrow(() -> wrongCall(
                        "This needs a server: set FIXPROOF_URL and FIXPROOF_TOKEN. 'fixproof serve' starts one."));
        String token = given.orElseThrow(
                () -> wrongCall("FIXPROOF_URL is set, so FIXPROOF_TOKEN must hold a token of that server."));
        return new ApiClient(url, token);
    }

    @Override
    public String toString() {
        return "Shell";
    }
}
