package dev.freshet.e2e.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A self-signed certificate for 127.0.0.1, which serves as its own authority. */
public final class Certificate {
  private final Path certificate;
  private final Path key;

  public Certificate(Path folder) throws IOException, InterruptedException {
    certificate = folder.resolve("server.crt");
    key = folder.resolve("server.key");
    List<String> command =
        new ArrayList<>(
            List.of(
                "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1,DNS:localhost"
                    .split(" ")));
    command.addAll(List.of("-keyout", key.toString(), "-out", certificate.toString()));
    Commands.run(command);
  }

  public Path certificateFile() {
    return certificate;
  }

  public Path keyFile() {
    return key;
  }

  public String pem() throws IOException {
    return Files.readString(certificate);
  }

  public String keyPem() throws IOException {
    return Files.readString(key);
  }
}
