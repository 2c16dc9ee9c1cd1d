package dev.fixproof.sandbox.kubernetes;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.sandbox.agent.Agent;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a Pod's status means for its cell. */
record PodState(Pod pod) {
    private static final Set<String> NO_IMAGE =
            Set.of("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
    private static final Set<String> NO_CONTAINER = Set.of("CreateContainerConfigError", "CreateContainerError");

    boolean isRunning() {
        return !isEnding()
                && containers().size() == pod.getSpec().getContainers().size()
                && containers().stream().allMatch(each -> each.getState().getRunning() != null);
    }

    /** Why it will never run, if that is known. */
    Optional<FixproofException> failure() {
        if (isEnding()) {
            return Optional.of(lost("was evicted or deleted", pod.getStatus().getMessage()));
        }
        return containers().stream().flatMap(each -> failure(each).stream()).findFirst();
    }

    FixproofException lateness() {
        String why = pod.getStatus().getConditions().stream()
                .filter(condition -> condition.getMessage() != null)
                .map(PodCondition::getMessage)
                .distinct()
                .collect(joining(" "));
        return new FixproofException(
                ErrorCode.ENGINE_UNAVAILABLE, ("A cell's Pod did not start in time. " + why).strip());
    }

    String imageId(String container) {
        return status(container).orElseThrow().getImageID();
    }

    boolean hasEnded(String container) {
        return isEnding() || end(container).isPresent();
    }

    /** An earlier kill for memory also marks a container that something else ends, so all else must be well. */
    boolean diedOfMemory(String container) {
        return !isEnding()
                && end(PodPlan.RELAY).isEmpty()
                && end(container)
                        .filter(end -> "OOMKilled".equals(end.getReason()) && end.getExitCode() == 137)
                        .isPresent();
    }

    /** A relay ends with its runner's stream, or by itself if no runner comes. */
    boolean isAbandoned(Instant overdue) {
        return hasEnded(PodPlan.RELAY)
                || ("Pending".equals(pod.getStatus().getPhase())
                        && Instant.parse(pod.getMetadata().getCreationTimestamp())
                                .isBefore(overdue));
    }

    private boolean isEnding() {
        return pod.getMetadata().getDeletionTimestamp() != null
                || "Failed".equals(pod.getStatus().getPhase())
                || pod.getStatus().getConditions().stream()
                        .anyMatch(each -> "DisruptionTarget".equals(each.getType()) && "True".equals(each.getStatus()));
    }

    private static Optional<FixproofException> failure(ContainerStatus container) {
        ContainerStateWaiting waiting = container.getState().getWaiting();
        String reason = waiting == null ? "" : requireNonNullElse(waiting.getReason(), "");
        if (waiting != null && NO_IMAGE.contains(reason)) {
            return Optional.of(new FixproofException(
                    ErrorCode.IMAGE_UNAVAILABLE,
                    "The node could not get the image %s (%s). Push it to a registry that the cluster may pull from."
                            .formatted(container.getImage(), requireNonNullElse(waiting.getMessage(), reason))));
        }
        if (waiting != null && NO_CONTAINER.contains(reason)) {
            return Optional.of(lost("could not be started", waiting.getMessage()));
        }
        return Optional.ofNullable(container.getState().getTerminated())
                .map(end -> requireNonNullElse(end.getMessage(), "").contains("executable file")
                                && !container.getName().equals(PodPlan.RELAY)
                        ? Agent.unfit(container.getImage(), "it has no sh")
                        : lost("ended as it started", end.getReason()));
    }

    private static FixproofException lost(String what, String detail) {
        return new FixproofException(
                ErrorCode.CONTAINER_LOST,
                "A cell's Pod %s. %s"
                        .formatted(what, requireNonNullElse(detail, ""))
                        .strip());
    }

    private Optional<ContainerStateTerminated> end(String container) {
        return status(container).map(status -> status.getState().getTerminated());
    }

    private Optional<ContainerStatus> status(String container) {
        return containers().stream()
                .filter(each -> each.getName().equals(container))
                .findFirst();
    }

    private List<ContainerStatus> containers() {
        return pod.getStatus().getContainerStatuses();
    }
}
