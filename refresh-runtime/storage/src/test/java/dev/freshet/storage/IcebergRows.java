package dev.freshet.storage;

import dev.freshet.storage.iceberg.FreshetCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;

/** Reads a warehouse as another engine does: with Iceberg's own planner and reader. */
public final class IcebergRows {
  private IcebergRows() {}

  public static Catalog catalog(Path folder) {
    return CatalogUtil.loadCatalog(
        FreshetCatalog.class.getName(), "freshet", Map.of("warehouse", folder.toString()), null);
  }

  public static List<String> read(Path folder, String table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (CloseableIterable<Record> records =
        IcebergGenerics.read(catalog(folder).loadTable(TableIdentifier.of("public", table)))
            .build()) {
      records.forEach(record -> rows.add(record.get(0) + ":" + record.get(1)));
    }
    Collections.sort(rows);
    return rows;
  }
}
