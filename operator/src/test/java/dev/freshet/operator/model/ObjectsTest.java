package dev.freshet.operator.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.PodSettings;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.Fixtures;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ObjectsTest {
  private final Warehouse warehouse =
      Fixtures.warehouse("main", "import: {configMap: {name: files}}");
  private final PodTemplates pods = Fixtures.pods(warehouse);

  private List<PodTemplateSpec> templates() {
    return List.of(
        pods.server(),
        pods.refresh(List.of(), List.of("t"), new PodSettings(), 1024),
        pods.sync(Fixtures.syncJob("s")));
  }

  @Test
  void namesAreValidAndDistinct() {
    List<String> bases =
        List.of(
            "main",
            "a.b",
            "a-b",
            "A_b",
            "1st",
            "表",
            "x".repeat(63),
            "x".repeat(253),
            "x".repeat(252) + "y");
    assertThat(bases.stream().map(base -> Names.of(base, "-sql")))
        .startsWith("main-sql")
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("[a-z][-a-z0-9]{0,61}[a-z0-9]"));
  }

  @Test
  void everyPodIsRestrictedAndHasNoToken() {
    for (PodTemplateSpec template : templates()) {
      PodSpec pod = template.getSpec();
      Container container = pod.getContainers().get(0);
      assertThat(pod.getAutomountServiceAccountToken()).isFalse();
      assertThat(pod.getSecurityContext().getRunAsUser()).isPositive();
      assertThat(pod.getSecurityContext().getSeccompProfile().getType())
          .isEqualTo("RuntimeDefault");
      assertThat(container.getSecurityContext().getAllowPrivilegeEscalation()).isFalse();
      assertThat(container.getSecurityContext().getCapabilities().getDrop()).containsExactly("ALL");
      assertThat(container.getImage()).isEqualTo(Fixtures.IMAGE);
    }
  }

  @Test
  void everyPodMatchesTheAffinityOfEveryOther() {
    for (PodTemplateSpec template : templates()) {
      Map<String, String> wanted =
          template
              .getSpec()
              .getAffinity()
              .getPodAffinity()
              .getRequiredDuringSchedulingIgnoredDuringExecution()
              .get(0)
              .getLabelSelector()
              .getMatchLabels();
      templates()
          .forEach(
              other -> assertThat(other.getMetadata().getLabels()).containsAllEntriesOf(wanted));
    }
    PodTemplates spread =
        new PodTemplates(warehouse, Fixtures.IMAGE, PodTemplates.Placement.ANY_NODE);
    assertThat(spread.server().getSpec().getAffinity()).isNull();
  }

  @Test
  void aTablesNameStaysText() {
    assertThat(
            pods.refresh(List.of(), List.of("--help", "$(HOME)"), new PodSettings(), 1024)
                .getSpec()
                .getContainers()
                .get(0)
                .getArgs())
        .endsWith("--", "--help", "$$(HOME)");
  }

  @Test
  void aDeploymentIsReplacedOnlyWhenItsPodDiffers() {
    SyncJob job = Fixtures.syncJob("s");
    Deployment deployed = Deployments.sync(pods, job, 1);
    assertThat(Deployments.isCurrent(deployed, Deployments.sync(pods, job, 1))).isTrue();
    assertThat(Deployments.isCurrent(deployed, Deployments.sync(pods, job, 2))).isFalse();
  }
}
