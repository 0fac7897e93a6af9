package dev.freshet.connector.folder;

import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.ForeignConnector;
import dev.freshet.refresh.foreign.source.ForeignSource;

/** The wrapper {@code files}. */
public final class FolderConnector implements ForeignConnector {
  @Override
  public String wrapper() {
    return "files";
  }

  @Override
  public ForeignSource open(Address address) {
    return new FolderTable(address);
  }
}
