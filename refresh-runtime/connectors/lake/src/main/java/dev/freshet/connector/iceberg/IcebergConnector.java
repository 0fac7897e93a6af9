package dev.freshet.connector.iceberg;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.jdbc.Login;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.ForeignConnector;
import dev.freshet.refresh.foreign.source.ForeignSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadataParser;

/** The wrapper {@code iceberg}: it finds a table's current metadata in a Hadoop or JDBC catalog. */
public final class IcebergConnector implements ForeignConnector {
  private static final Pattern METADATA_FILE =
      Pattern.compile("v(\\d{1,18})(\\.gz)?\\.metadata\\.json(\\.gz)?");
  private static final int CATALOG_TIMEOUT_SECONDS = 15;

  @Override
  public String wrapper() {
    return "iceberg";
  }

  @Override
  public ForeignSource open(Address address) {
    return address.option("url").isPresent() ? inJdbcCatalog(address) : inHadoopCatalog(address);
  }

  /** The newest file counts. The hint beside it is written later, and may be behind. */
  private static ForeignSource inHadoopCatalog(Address address) {
    String folder = address.place(address.schemaName().replace('.', '/'), address.tableName());
    String newest;
    try (Stream<Path> files = Files.list(address.resolve(folder + "/metadata"))) {
      newest =
          files
              .map(file -> METADATA_FILE.matcher(file.getFileName().toString()))
              .filter(java.util.regex.Matcher::matches)
              .max(Comparator.comparing(name -> Long.valueOf(name.group(1))))
              .map(name -> "/metadata/" + name.group())
              .orElseThrow(() -> missing("in " + folder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Only its metadata tells where its writers see the table.
    String location =
        TableMetadataParser.read(new MountedFiles(address, "/", folder), newest).location();
    return open(address, new MountedFiles(address, location, folder), location + newest);
  }

  private static ForeignSource inJdbcCatalog(Address address) {
    String location =
        address.option("location").orElseGet(() -> address.resolve(address.place()).toString());
    return open(
        address, new MountedFiles(address, location, address.place()), metadataFile(address));
  }

  private static String metadataFile(Address address) {
    String sql =
        "SELECT catalog_name, metadata_location FROM iceberg_tables WHERE table_namespace = ? AND table_name = ?";
    Map<String, String> byCatalog = new TreeMap<>();
    try (Connection connection = address.connect();
        PreparedStatement query = connection.prepareStatement(sql)) {
      query.setQueryTimeout(CATALOG_TIMEOUT_SECONDS);
      query.setString(1, address.schemaName());
      query.setString(2, address.tableName());
      for (ResultSet rows = query.executeQuery(); rows.next(); ) {
        byCatalog.put(rows.getString(1), rows.getString(2));
      }
    } catch (SQLException e) {
      throw new FreshetException(SqlState.IO_ERROR, Login.reasonOf(e), e);
    }
    address.option("catalog_name").ifPresent(name -> byCatalog.keySet().retainAll(Set.of(name)));
    if (byCatalog.size() > 1) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "the catalogs "
              + byCatalog.keySet()
              + " all have that table: set the server's catalog_name");
    }
    return byCatalog.values().stream()
        .findFirst()
        .orElseThrow(
            () -> missing(address.schemaName() + "." + address.tableName() + " in the catalog"));
  }

  private static ForeignSource open(Address address, MountedFiles files, String metadataFile) {
    return new IcebergTable(
        new BaseTable(new StaticTableOperations(metadataFile, files), address.tableName()),
        files,
        address.columnNames());
  }

  private static FreshetException missing(String where) {
    return new FreshetException(SqlState.UNDEFINED_TABLE, "there is no Iceberg table " + where);
  }
}
