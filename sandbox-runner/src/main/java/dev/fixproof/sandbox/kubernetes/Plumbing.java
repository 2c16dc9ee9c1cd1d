package dev.fixproof.sandbox.kubernetes;

import dev.fixproof.sandbox.agent.Agent;
import dev.fixproof.sandbox.relay.Relay;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The commands that join a Pod's containers to the runner. A node logs all that a container's first process prints, so
 * an agent talks over named pipes instead. Their other ends are in the relay's container, out of the tenant's reach,
 * and their names are gone before the agent gets its first order.
 */
final class Plumbing {
    static final String TENANT_SIDE = "/.fixproof";

    private static final String RELAY_SIDE = "/lines/";

    private Plumbing() {}

    static String relaySide(String container) {
        return RELAY_SIDE + container;
    }

    /** The relay container's first process. It makes the pipes, and ends with the relay, or if none ever comes. */
    static List<String> keeper(Duration startTimeout, List<String> containers) {
        long patience = startTimeout.plus(Background.PATIENCE).toSeconds();
        return shell("""
                mkfifo /tmp/held
                for name; do
                  cd %s$name && mkdir draft && mkfifo -m 644 draft/in && mkfifo -m 622 draft/out draft/err || exit
                  mv draft pipes
                done
                (sleep %d; [ -e /tmp/relay.tar ] || : >/tmp/held) &
                read -r nothing </tmp/held || :
                """.formatted(RELAY_SIDE, patience), containers);
    }

    static List<String> relay(InetSocketAddress canary) {
        List<String> arguments =
                List.of("sh", canary.getAddress().getHostAddress(), Integer.toString(canary.getPort()));
        return shell(
                "until [ -p /tmp/held ]; do sleep 0.05; done; exec \"$@\" 9>/tmp/held",
                Stream.concat(Relay.COMMAND.stream(), arguments.stream()).toList());
    }

    /**
     * A tenant container's first process. The kubelet always names the API server in variables, and mounts a writable
     * file of the node's as {@code /dev/termination-log}, which only a limit on the size of files bounds.
     */
    static List<String> agent(long largestFile) {
        return shell("""
                until [ -d %1$s/pipes ]; do sleep 0.05; done 2>/dev/null
                exec <%1$s/pipes/in >%1$s/pipes/out 2>%1$s/pipes/err
                port=KUBERNETES_PORT_${KUBERNETES_SERVICE_PORT}_TCP
                unset KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT KUBERNETES_SERVICE_PORT_HTTPS KUBERNETES_PORT
                unset $port ${port}_ADDR ${port}_PORT ${port}_PROTO
                ulimit -n 4096 2>/dev/null
                ulimit -c 0 && ulimit -f %2$d && exec "$@"
                """.formatted(TENANT_SIDE, 2 * largestFile / 512), Agent.COMMAND);
    }

    /** Run in the relay's container, its streams are those of one agent. */
    static List<String> bridge(String container) {
        return shell("""
                until [ -d "$1" ]; do sleep 0.05; done
                exec 3>"$1/in" 4<"$1/out" 5<"$1/err" 6<&0
                rm -r "$1" || exit
                cat <&6 >&3 2>/dev/null &
                cat <&5 >&2 3>&- &
                exec cat <&4 3>&-
                """, List.of(relaySide(container) + "/pipes"));
    }

    /** Run in the relay's container, it fills {@code /kit} from stdin and prints {@code ok}. */
    static List<String> kitInstaller(SizedTar kit) {
        return shell(
                "head -c \"$1\" | { tar -x -f - -C /kit && cat >/dev/null && echo ok; }",
                List.of(Long.toString(kit.length())));
    }

    private static List<String> shell(String script, List<String> arguments) {
        return Stream.concat(Stream.of("sh", "-c", script, "sh"), arguments.stream())
                .toList();
    }
}
