package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each claim a folder, and lets a ReadWriteOnce claim be used on one node at a time. */
final class Claims {
  private final KubernetesClient client;
  private final Path folder;
  private final Set<String> provisioned = new HashSet<>();

  /** By claim, the node of each pod that has it mounted. */
  private final Map<String, Map<String, String>> attachments = new HashMap<>();

  Claims(KubernetesClient client, Path folder) {
    this.client = client;
    this.folder = folder;
  }

  void provision(List<PersistentVolumeClaim> claims) throws IOException {
    for (PersistentVolumeClaim claim : claims) {
      ObjectMeta metadata = claim.getMetadata();
      if (provisioned.contains(metadata.getUid())) {
        continue;
      }
      Path path = Files.createDirectories(folder.resolve(metadata.getUid()));
      client
          .persistentVolumes()
          .create(
              new PersistentVolumeBuilder()
                  .withNewMetadata()
                  .withName("pvc-" + metadata.getUid())
                  .endMetadata()
                  .withNewSpec()
                  .withCapacity(claim.getSpec().getResources().getRequests())
                  .withAccessModes(claim.getSpec().getAccessModes())
                  .withStorageClassName(claim.getSpec().getStorageClassName())
                  .withNewHostPath()
                  .withPath(path.toString())
                  .endHostPath()
                  .withNewClaimRef()
                  .withNamespace(metadata.getNamespace())
                  .withName(metadata.getName())
                  .withUid(metadata.getUid())
                  .endClaimRef()
                  .endSpec()
                  .build());
      provisioned.add(metadata.getUid());
    }
  }

  Path attach(PersistentVolumeClaim claim, Pod pod) throws CannotStart {
    String uid = claim.getMetadata().getUid();
    String node = pod.getSpec().getNodeName();
    Map<String, String> nodes = attachments.computeIfAbsent(uid, key -> new HashMap<>());
    if (!claim.getSpec().getAccessModes().contains("ReadWriteMany")
        && !nodes.values().stream().allMatch(node::equals)) {
      throw CannotStart.volume(
          "Multi-Attach error: " + claim.getMetadata().getName() + " is in use on another node");
    }
    nodes.put(pod.getMetadata().getUid(), node);
    return folder.resolve(uid);
  }

  void detach(Pod pod) {
    attachments.values().forEach(nodes -> nodes.remove(pod.getMetadata().getUid()));
  }
}
