package dev.freshet.refresh.foreign.source;

/** Opens the tables of one wrapper. It is found as a service, when a table first needs it. */
public interface ForeignConnector {
  String wrapper();

  ForeignSource open(Address address);
}
