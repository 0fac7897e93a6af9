package dev.freshet.storage.iceberg;

import dev.freshet.storage.folder.Layout;
import java.io.Serializable;
import java.nio.file.Path;

/** Converts between paths and stored locations, which do not depend on where the folder is. */
public final class Locations implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String prefix;
  private final String root;

  public Locations(String warehouseId, Layout layout) {
    prefix = "freshet://" + warehouseId + "/";
    root = layout.root().toString();
  }

  public String of(Path path) {
    return prefix + Path.of(root).relativize(path);
  }

  Path resolve(String location) {
    if (location.startsWith(prefix)) {
      Path path = Path.of(root).resolve(location.substring(prefix.length())).normalize();
      if (path.startsWith(root)) {
        return path;
      }
    }
    throw new IllegalArgumentException(location + " is not inside the warehouse " + prefix);
  }
}
