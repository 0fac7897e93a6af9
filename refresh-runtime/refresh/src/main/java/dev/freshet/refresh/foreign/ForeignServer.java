package dev.freshet.refresh.foreign;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.jdbc.JdbcUrl;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An outside database or folder. Its stored options name a Secret, and never hold a password. */
public final class ForeignServer {
  private static final String PROPERTY_PREFIX = "foreign.server.";
  private static final String WRAPPER = "wrapper";
  private static final Pattern SECRET_NAME =
      Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");

  private final String name;
  private final Wrapper wrapper;
  private final Map<String, String> options;

  public ForeignServer(String name, Wrapper wrapper, Map<String, String> options) {
    this.name = name;
    this.wrapper = wrapper;
    this.options = new TreeMap<>(options);
    Wrapper.requireKnown(options, wrapper.serverOptions);
    if (wrapper != Wrapper.JDBC && options.getOrDefault("path", "").isEmpty()) {
      throw Wrapper.invalid("option \"path\" must name the folder that the tables are in");
    }
    if (wrapper == Wrapper.JDBC || !Set.of("path").containsAll(options.keySet())) {
      url();
      if (!SECRET_NAME.matcher(options.getOrDefault("secret", "")).matches()) {
        throw Wrapper.invalid(
            "option \"secret\" must be the name of a Secret with the keys username and password");
      }
    }
  }

  public static List<String> names(WarehouseVersion version) {
    return version.properties().keySet().stream()
        .filter(key -> key.startsWith(PROPERTY_PREFIX))
        .map(key -> key.substring(PROPERTY_PREFIX.length()))
        .collect(Collectors.toList());
  }

  public static Optional<ForeignServer> find(WarehouseVersion version, String name) {
    return Optional.ofNullable(version.properties().get(PROPERTY_PREFIX + name))
        .map(StoredOptions::read)
        .map(stored -> new ForeignServer(name, Wrapper.named(stored.remove(WRAPPER)), stored));
  }

  /** Makes the commit depend on the server. */
  public static Optional<ForeignServer> find(Transaction transaction, String name) {
    transaction.warehouseProperty(PROPERTY_PREFIX + name);
    return find(transaction.current(), name);
  }

  public static FreshetException missing(String name) {
    return new FreshetException(
        SqlState.UNDEFINED_OBJECT, "server \"" + name + "\" does not exist");
  }

  public void store(Transaction transaction) {
    Map<String, String> stored = new HashMap<>(options);
    stored.put(WRAPPER, wrapper.toString());
    transaction.setWarehouseProperty(PROPERTY_PREFIX + name, StoredOptions.write(stored));
  }

  public void drop(Transaction transaction) {
    transaction.setWarehouseProperty(PROPERTY_PREFIX + name, null);
  }

  public List<Table> tables(WarehouseVersion version) {
    return version.tables().stream()
        .filter(table -> table.isForeign() && ForeignTable.of(table).serverName().equals(name))
        .collect(Collectors.toList());
  }

  public String name() {
    return name;
  }

  public Wrapper wrapper() {
    return wrapper;
  }

  public Map<String, String> options() {
    return Collections.unmodifiableMap(options);
  }

  JdbcUrl url() {
    return new JdbcUrl(options.getOrDefault("url", ""));
  }

  String secretName() {
    return options.get("secret");
  }
}
