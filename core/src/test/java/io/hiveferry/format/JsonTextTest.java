package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.hiveferry.error.FerryException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonTextTest {
  @Test
  void everyCharacterReadsBack() throws IOException {
    StringBuilder all = new StringBuilder();
    for (int code = 0; code <= Character.MAX_CODE_POINT; code++) {
      if (Character.getType(code) != Character.SURROGATE) {
        all.appendCodePoint(code);
      }
    }
    try (JsonParser parser =
        new JsonFactory().createParser(quoted(all.toString().getBytes(UTF_8)))) {
      assertThat(all.toString().equals(parser.nextTextValue())).isTrue();
      assertThat(parser.nextToken()).isNull();
    }
  }

  @Test
  void exactlyTheBytesThatAreNotUtf8AreRefused() {
    int[] edges = {
      0x22, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed,
      0xee, 0xef, 0xf0, 0xf1, 0xf4, 0xf5, 0xff
    };
    for (int seed = 0; seed < 30_000; seed++) {
      Random random = new Random(seed);
      byte[] text = new byte[1 + seed % 4];
      for (int i = 0; i < text.length; i++) {
        text[i] = (byte) edges[random.nextInt(i == 0 ? edges.length : 10)];
      }
      boolean valid = Arrays.equals(new String(text, UTF_8).getBytes(UTF_8), text);
      assertThat(isAccepted(text)).as("seed %d", seed).isEqualTo(valid);
    }
  }

  private static boolean isAccepted(byte[] text) {
    try {
      quoted(text);
      return true;
    } catch (FerryException e) {
      return false;
    }
  }

  private static byte[] quoted(byte[] text) {
    ByteSlice out = new ByteSlice(0);
    int start = JsonText.openString(out);
    out.append(text);
    JsonText.closeString(start, out);
    return out.toArray();
  }
}
