package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretKeySelector;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a container's command, arguments and environment into a process on this machine. */
final class ContainerCommand {
  /** Matches what a JVM prints about the options that the runner gives it. */
  static final String JVM_NOTE = "(?m)^Picked up JAVA_TOOL_OPTIONS.*\n";

  private static final Pattern KNOWN_IMAGE = Pattern.compile("(.*/)?freshet([:@].*)?");
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^)]*)\\)");
  private static final String ALL_INTERFACES = "0.0.0.0";
  private static final String SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

  private final Machine machine;
  private final Pod pod;
  private final PodVolumes volumes;
  private final String address;

  ContainerCommand(Machine machine, Pod pod, PodVolumes volumes, String address) {
    this.machine = machine;
    this.pod = pod;
    this.volumes = volumes;
    this.address = address;
  }

  ProcessBuilder build(Container container) throws CannotStart, IOException {
    if (!KNOWN_IMAGE.matcher(container.getImage()).matches()) {
      throw new CannotStart(
          "ImagePullBackOff", "Back-off pulling image \"" + container.getImage() + "\"");
    }
    Map<String, String> declared = new HashMap<>();
    for (EnvVar variable : container.getEnv()) {
      declared.put(
          variable.getName(),
          variable.getValueFrom() != null
              ? resolve(variable.getValueFrom())
              : expand(Objects.requireNonNullElse(variable.getValue(), ""), declared));
    }
    // setpriv ends the process with the runner, even a killed one, and searches the pod's own PATH.
    List<String> command = new ArrayList<>(List.of("setpriv", "--pdeathsig", "KILL", "--"));
    Stream.concat(
            (container.getCommand().isEmpty() ? List.of("freshet") : container.getCommand())
                .stream(),
            container.getArgs().stream())
        .forEach(word -> command.add(localize(expand(word, declared))));

    ProcessBuilder process = new ProcessBuilder(command).directory(machine.folder(pod).toFile());
    Map<String, String> environment = process.environment();
    environment.clear();
    environment.put("PATH", machine.commands() + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("KUBECONFIG", writeKubeconfig().toString());
    declared.forEach((name, value) -> environment.put(name, localize(value)));
    environment.merge("JAVA_TOOL_OPTIONS", javaOptions(), (own, added) -> own + " " + added);
    return process;
  }

  private String localize(String word) {
    return word.equals(ALL_INTERFACES) ? address : volumes.translate(word).orElse(word);
  }

  private static String expand(String text, Map<String, String> variables) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1) == null
                        ? "$"
                        : variables.getOrDefault(match.group(1), match.group())));
  }

  private String resolve(EnvVarSource source) throws CannotStart {
    SecretKeySelector key = source.getSecretKeyRef();
    if (key != null) {
      return machine
          .find(Secret.class, pod, key.getName())
          .map(Secret::getData)
          .map(data -> data.get(key.getKey()))
          .map(encoded -> new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8))
          .orElseThrow(
              () ->
                  CannotStart.configuration(
                      "no key " + key.getKey() + " in Secret " + key.getName()));
    }
    Map<String, String> fields =
        Map.of(
            "metadata.name", pod.getMetadata().getName(),
            "metadata.namespace", pod.getMetadata().getNamespace(),
            "status.podIP", address);
    return Optional.ofNullable(source.getFieldRef())
        .map(field -> fields.get(field.getFieldPath()))
        .orElseThrow(
            () -> CannotStart.configuration("the pod runner does not support this valueFrom"));
  }

  /** Names resolve only through the cluster's hosts file, and are never cached. */
  private String javaOptions() {
    return "'-Djdk.net.hosts.file="
        + machine.network().hostsFile()
        + "'"
        + " -Dsun.net.inetaddr.ttl=0"
        + " '-Djava.io.tmpdir="
        + volumes.translate("/tmp").orElse(machine.folder(pod).toString())
        + "'";
  }

  /**
   * A token's usual path cannot be translated, being built into clients, so a kubeconfig carries
   * it. A pod without a token gets one too, or it would find the credentials of this machine's
   * user.
   */
  private Path writeKubeconfig() throws IOException {
    Optional<Path> account = volumes.translate(SERVICE_ACCOUNT).map(Path::of);
    Map<String, String> cluster =
        new HashMap<>(Map.of("server", machine.client().getMasterUrl().toString()));
    Map<String, String> user = new HashMap<>();
    if (account.isPresent()) {
      cluster.put("certificate-authority", account.get().resolve("ca.crt").toString());
      user.put("token", Files.readString(account.get().resolve("token")));
    }
    Map<String, Object> kubeconfig =
        Map.of(
            "apiVersion",
            "v1",
            "kind",
            "Config",
            "current-context",
            "pod",
            "contexts",
            List.of(Map.of("name", "pod", "context", Map.of("cluster", "pod", "user", "pod"))),
            "clusters",
            List.of(Map.of("name", "pod", "cluster", cluster)),
            "users",
            List.of(Map.of("name", "pod", "user", user)));
    return Files.writeString(
        machine.folder(pod).resolve("kubeconfig"), Serialization.asJson(kubeconfig));
  }
}
