package dev.freshet.e2e.kubelet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A ConfigMap or Secret volume, laid out as a kubelet does it, since programs trip over that: every
 * name at the top is a link through {@code ..data}, which is exchanged whole when the content
 * changes.
 */
final class ProjectedFolder {
  private static final String DATA = "..data";

  /** A kubelet names each version by its time and a number. */
  private static final String VERSION = "..2021_06_01_00_00_00.";

  private final Path folder;
  private Map<String, String> written;
  private int versions;

  ProjectedFolder(Path folder) {
    this.folder = folder;
  }

  /** Takes the files by path, in Base64. */
  Path update(Map<String, String> files) throws IOException {
    if (files.equals(written)) {
      return folder;
    }
    Path version = Files.createDirectories(folder.resolve(VERSION + ++versions));
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = version.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.write(path, Base64.getDecoder().decode(file.getValue()));
    }
    Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), version.getFileName());
    Files.move(link, folder.resolve(DATA), StandardCopyOption.ATOMIC_MOVE);
    for (Path name : topNames(files)) {
      if (!Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        Files.createSymbolicLink(folder.resolve(name), Path.of(DATA).resolve(name));
      }
    }
    if (written != null) {
      for (Path name : topNames(written)) {
        if (!Files.exists(version.resolve(name))) {
          Files.delete(folder.resolve(name));
        }
      }
      PodVolumes.deleteTree(folder.resolve(VERSION + (versions - 1)));
    }
    written = files;
    return folder;
  }

  private static Set<Path> topNames(Map<String, String> files) {
    return files.keySet().stream()
        .map(path -> Path.of(path).getName(0))
        .collect(Collectors.toSet());
  }
}
