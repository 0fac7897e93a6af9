package dev.freshet.storage.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.type.SqlType;
import dev.freshet.storage.IcebergRows;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.WarehouseFixture;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.TableSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class FreshetCatalogTest extends WarehouseFixture {
  private static final TableIdentifier T = TableIdentifier.of("public", "t");

  @Test
  void metadataStaysSmallOverManyCommits() throws IOException {
    long t = create("t", "id");
    for (int id = 0; id < 60; id++) {
      String[] rows = {id + ":new", "-1:" + id};
      commit(tx -> write(tx.upsert(t, OnDuplicateKey.OVERWRITE), rows));
    }
    assertThat(IcebergRows.read(folder, "t")).hasSize(61).isEqualTo(rows(t));
    assertThat(IcebergRows.catalog(folder).loadTable(T).snapshots())
        .hasSize(MetadataWriter.MAX_SNAPSHOTS);
    Snapshot current = IcebergRows.catalog(folder).loadTable(T).currentSnapshot();
    assertThat(current.dataManifests()).hasSizeLessThanOrEqualTo(Manifests.MAX_MANIFESTS);
    assertThat(current.deleteManifests()).hasSizeLessThanOrEqualTo(Manifests.MAX_MANIFESTS);
  }

  @Test
  void aMovedWarehouseStillReads() throws IOException {
    long t = create("t", "id");
    insert(t, "1:a", "2:b");
    commit(tx -> write(tx.applyChange(t), "1:a*-1"));
    folder = Files.move(folder, root.resolve("mounted elsewhere"));
    reopen();
    insert(t, "1:c");
    assertThat(IcebergRows.read(folder, "t")).containsExactly("1:c", "2:b");
  }

  @Test
  void newColumnsAndNamesReachIceberg() throws IOException {
    long t = create("old");
    assertThat(IcebergRows.read(folder, "old")).isEmpty();
    insert(t, "1:a");
    commit(
        tx -> {
          tx.renameTable(t, TableName.of("t"));
          tx.replaceColumns(
              t, List.of(COLUMNS.get(0), Column.of("other", SqlType.TEXT)), List.of());
          write(tx.insert(t), "2:b");
        });
    Catalog catalog = IcebergRows.catalog(folder);
    assertThat(catalog.listTables(Namespace.of("public"))).containsExactly(T);
    assertThat(catalog.tableExists(TableIdentifier.of("public", "old"))).isFalse();
    assertThat(catalog.loadTable(T).schema().findField("other").fieldId()).isEqualTo(3);
    assertThat(IcebergRows.read(folder, "t")).containsExactly("2:b");
  }

  @Test
  void rowsOutliveAChangeOfColumns() throws IOException {
    long t = create("t");
    insert(t, "1:a", "2:b", "3:c");
    commit(tx -> write(tx.applyChange(t), "1:a*-1"));
    commit(
        tx -> {
          TableSchema schema = tx.current().table(t).orElseThrow().schema();
          Column id = schema.columns().get(0);
          Column text = schema.columns().get(1);
          tx.alterColumns(
              t,
              schema
                  .replacing(id, id.renamed("key"))
                  .without(text)
                  .with(Column.of(text.name(), text.type())));
        });
    assertThat(IcebergRows.read(folder, "t")).containsExactly("2:null", "3:null");
    commit(tx -> write(tx.applyChange(t), "2:null*-1", "4:d"));
    assertThat(IcebergRows.read(folder, "t")).containsExactly("3:null", "4:d");
  }

  @Test
  void aLoadedTableMovesOnOnlyWhenRefreshed() {
    long t = create("t");
    Table loaded = IcebergRows.catalog(folder).loadTable(T);
    insert(t, "1:a");
    assertThat(loaded.snapshots()).isEmpty();
    loaded.refresh();
    assertThat(loaded.snapshots()).hasSize(1);
  }

  @Test
  void nothingCanBeChangedThroughIt() {
    insert(create("t"), "1:a");
    Catalog catalog = IcebergRows.catalog(folder);
    assertThatThrownBy(() -> catalog.dropTable(T)).hasMessageContaining("read-only");
    assertThatThrownBy(
            () ->
                catalog.createTable(
                    TableIdentifier.of("public", "u"), catalog.loadTable(T).schema()))
        .hasMessageContaining("read-only");
  }
}
