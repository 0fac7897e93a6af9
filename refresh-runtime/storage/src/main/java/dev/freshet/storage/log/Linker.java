package dev.freshet.storage.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * link(2). It may report a failure although the link was made, as NFS does when a reply is lost.
 */
public interface Linker {
  Linker SYSTEM = Files::createLink;

  void link(Path newName, Path existing) throws IOException;
}
