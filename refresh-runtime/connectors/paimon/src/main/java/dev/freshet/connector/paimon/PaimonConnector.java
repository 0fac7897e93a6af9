package dev.freshet.connector.paimon;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.ForeignConnector;
import dev.freshet.refresh.foreign.source.ForeignSource;
import java.io.IOException;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTableFactory;

/** The wrapper {@code paimon}: tables in the folder of a filesystem catalog. */
public final class PaimonConnector implements ForeignConnector {
  @Override
  public String wrapper() {
    return "paimon";
  }

  @Override
  public ForeignSource open(Address address) {
    String place = address.place(address.schemaName() + ".db", address.tableName());
    Path folder = new Path(address.resolve(place).toString());
    PermittedFiles files = new PermittedFiles(address);
    TableSchema schema =
        new SchemaManager(files, folder)
            .latest()
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.UNDEFINED_TABLE, "there is no Paimon table in " + place));
    return new PaimonTable(
        FileStoreTableFactory.create(files, folder, schema), address.columnNames());
  }

  /** A table's metadata may name any file. */
  private static final class PermittedFiles extends LocalFileIO {
    private static final long serialVersionUID = 1;

    private final transient Address address;

    PermittedFiles(Address address) {
      this.address = address;
    }

    @Override
    public SeekableInputStream newInputStream(Path path) throws IOException {
      // Paimon tells a missing file by its own exception.
      return super.newInputStream(
          exists(path) ? new Path(address.resolve(toFile(path).toString()).toString()) : path);
    }
  }
}
