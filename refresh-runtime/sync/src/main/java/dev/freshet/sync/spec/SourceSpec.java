package dev.freshet.sync.spec;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.data.value.TimeZones;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Where a job reads. Only the fields of its kind have values. */
public final class SourceSpec {
  /** The kinds of source, each named in the spec in lower case. */
  public enum Kind {
    FILES,
    KAFKA,
    POSTGRES,
    MYSQL;

    public boolean isDatabase() {
      return this == POSTGRES || this == MYSQL;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How a connection is protected. */
  public enum Tls {
    VERIFY,
    /** Encrypted, with whoever answers. */
    REQUIRE,
    DISABLE;

    @Override
    public String toString() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
  }

  private static final String HOST = "([A-Za-z0-9_][-A-Za-z0-9_.]*|\\[[0-9A-Fa-f:.]+])";

  private final Kind kind;
  private String address;
  private RecordFormat format;
  private String database;
  private Instant startFrom;
  private final String secretName;
  private final Tls tls;
  private final ZoneId zone;

  SourceSpec(SpecObject source) {
    source.allowing("files", "kafka", "postgres", "mysql");
    List<Kind> kinds =
        Arrays.stream(Kind.values())
            .filter(each -> source.has(each.toString()))
            .collect(Collectors.toList());
    if (kinds.size() != 1) {
      throw source.invalid("must have exactly one of files, kafka, postgres and mysql");
    }
    kind = kinds.get(0);
    SpecObject fields = source.object(kind.toString());
    if (kind == Kind.FILES) {
      fields.allowing("path", "format", "timeZone");
      address = fields.text("path");
      format = fields.choice("format", RecordFormat.values());
    } else if (kind == Kind.KAFKA) {
      readKafka(fields);
    } else {
      readDatabase(fields);
    }
    secretName =
        fields.has("secretRef") ? fields.object("secretRef").allowing("name").text("name") : null;
    tls = fields.has("tls") ? fields.choice("tls", Tls.values()) : null;
    zone = fields.optional("timeZone", TimeZones::parse).orElse(null);
    if (kind == Kind.KAFKA && tls == Tls.REQUIRE) {
      throw fields.invalid("tls", "must be Verify or Disable");
    }
  }

  private void readKafka(SpecObject kafka) {
    kafka.allowing("bootstrapServers", "format", "startFrom", "secretRef", "tls", "timeZone");
    address = kafka.text("bootstrapServers").replace(" ", "");
    if (!Arrays.stream(address.split(",")).allMatch(server -> server.matches(HOST + ":\\d{1,5}"))) {
      throw kafka.invalid("bootstrapServers", "must be like host:9092,other:9092");
    }
    format =
        kafka.choice(
            "format",
            RecordFormat.JSON,
            RecordFormat.CSV,
            RecordFormat.DEBEZIUM_JSON,
            RecordFormat.CANAL_JSON);
    startFrom = kafka.optional("startFrom", SourceSpec::parseStart).orElse(Instant.MIN);
  }

  private static Instant parseStart(String text) {
    if (text.equalsIgnoreCase("Earliest") || text.equalsIgnoreCase("Latest")) {
      return text.equalsIgnoreCase("Earliest") ? Instant.MIN : Instant.MAX;
    }
    try {
      return OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "use Earliest, Latest, or a time like 2021-06-01T00:00:00Z");
    }
  }

  private void readDatabase(SpecObject server) {
    server.allowing("host", "port", "database", "secretRef", "tls", "timeZone");
    String host = server.text("host");
    if (!host.matches(HOST)) {
      throw server.invalid("host", "must be a host's name or address");
    }
    address = host + ":" + server.port("port", kind == Kind.POSTGRES ? 5432 : 3306);
    database = server.text("database");
    server.object("secretRef");
  }

  public Kind kind() {
    return kind;
  }

  /** A path; a list of {@code host:port}; or one of those. */
  public String address() {
    return address;
  }

  public RecordFormat format() {
    return format;
  }

  public String database() {
    return database;
  }

  /** Where a new target starts in a topic: {@link Instant#MIN}, a time, or {@link Instant#MAX}. */
  public Instant startFrom() {
    return startFrom;
  }

  public Optional<String> secretName() {
    return Optional.ofNullable(secretName);
  }

  public Optional<Tls> tls() {
    return Optional.ofNullable(tls);
  }

  /** The zone of the source's times that name none. */
  public Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }

  /** The spec's choice; or else verification, unless no connection leaves this machine. */
  public Tls tlsWith(Credentials secret) {
    boolean verifies = secret.get(Credentials.CA_CERTIFICATE).isPresent() || !isOnLoopback();
    return tls().orElse(verifies ? Tls.VERIFY : Tls.DISABLE);
  }

  private boolean isOnLoopback() {
    return Arrays.stream(address.split(","))
        .map(server -> server.split(":(?=\\d+$)"))
        .allMatch(hostAndPort -> hostAndPort.length == 2 && Credentials.isLoopback(hostAndPort[0]));
  }
}
