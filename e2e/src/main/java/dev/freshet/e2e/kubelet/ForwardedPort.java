package dev.freshet.e2e.kubelet;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One connection to a pod's port, over a WebSocket, as a kubelet serves it: each message starts
 * with its channel, 0 for data and 1 for errors, and each channel starts with the port.
 */
final class ForwardedPort {
  private static final Pattern KEY = Pattern.compile("(?im)^Sec-WebSocket-Key: *(\\S+)");

  /** From RFC 6455. */
  private static final String HANDSHAKE_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

  private static final int BINARY = 2;
  private static final int CLOSE = 8;
  private static final int PING = 9;
  private static final int PONG = 10;
  private static final int TWO_BYTE_LENGTH = 126;

  private final DataInputStream in;
  private final OutputStream out;

  ForwardedPort(Socket apiServer) throws IOException {
    in = new DataInputStream(apiServer.getInputStream());
    out = apiServer.getOutputStream();
  }

  void serve(String requestHead, String address, int port) throws IOException {
    Matcher key = KEY.matcher(requestHead);
    if (!key.find()) {
      throw new IOException("only WebSocket is supported");
    }
    try (Socket pod = new Socket(address, port)) {
      KubeletApi.send(
          out,
          "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
              + "Sec-WebSocket-Protocol: v4.channel.k8s.io\r\nSec-WebSocket-Accept: "
              + accept(key.group(1))
              + "\r\n\r\n");
      send(BINARY, new byte[] {0, (byte) port, (byte) (port >> 8)});
      send(BINARY, new byte[] {1, (byte) port, (byte) (port >> 8)});
      KubeletApi.inBackground(() -> relayAnswers(pod.getInputStream()));
      relayRequests(pod.getOutputStream());
    }
  }

  private void relayAnswers(InputStream pod) throws IOException {
    byte[] message = new byte[1 << 15];
    for (int length; (length = pod.read(message, 1, message.length - 1)) >= 0; ) {
      send(BINARY, Arrays.copyOf(message, length + 1));
    }
    send(CLOSE, new byte[0]);
  }

  private void relayRequests(OutputStream pod) throws IOException {
    for (int opcode; (opcode = in.readByte() & 0xf) != CLOSE; ) {
      int length = in.readByte() & 0x7f;
      length =
          length < TWO_BYTE_LENGTH
              ? length
              : length == TWO_BYTE_LENGTH ? in.readUnsignedShort() : (int) in.readLong();
      byte[] mask = in.readNBytes(4);
      byte[] payload = in.readNBytes(length);
      for (int i = 0; i < payload.length; i++) {
        payload[i] ^= mask[i % 4];
      }
      if (opcode == PING) {
        send(PONG, payload);
      } else if (opcode == BINARY) {
        pod.write(payload, 1, payload.length - 1);
      }
    }
    send(CLOSE, new byte[0]);
  }

  private synchronized void send(int opcode, byte[] payload) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(4 + payload.length).put((byte) (0x80 | opcode));
    if (payload.length < TWO_BYTE_LENGTH) {
      frame.put((byte) payload.length);
    } else {
      frame.put((byte) TWO_BYTE_LENGTH).putShort((short) payload.length);
    }
    out.write(frame.put(payload).array(), 0, frame.position());
    out.flush();
  }

  private static String accept(String key) throws IOException {
    try {
      byte[] text = (key + HANDSHAKE_SUFFIX).getBytes(StandardCharsets.US_ASCII);
      return Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-1").digest(text));
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }
}
