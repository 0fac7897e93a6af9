package dev.freshet.crds;

import java.util.List;

/** Every kind of resource. Whatever is done for all of them starts from this list. */
public final class Kinds {
  /** Each before the kinds that may depend on it. */
  public static final List<Class<? extends FreshetResource<?, ?>>> ALL =
      List.of(Warehouse.class, SyncJob.class, DynamicTable.class, LogicalTable.class);

  private Kinds() {}
}
