package io.pinotext.standins;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** An XML element, without the namespace that Alibaba's SDKs cannot read. */
record Xml(String markup) {
  /** Children are elements, lists of them, or anything else as text. */
  static Xml element(String name, Object... children) {
    return new Xml("<" + name + ">" + content(Arrays.asList(children)) + "</" + name + ">");
  }

  private static String content(Object child) {
    if (child instanceof List<?> several) {
      return several.stream().map(Xml::content).collect(Collectors.joining());
    }
    return child instanceof Xml element
        ? element.markup
        : child.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** The text of every element of a name, in document order. */
  static List<String> texts(byte[] document, String name) throws IOException {
    try {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      NodeList found =
          parsers
              .newDocumentBuilder()
              .parse(new ByteArrayInputStream(document))
              .getElementsByTagName(name);
      return IntStream.range(0, found.getLength())
          .mapToObj(i -> found.item(i).getTextContent())
          .toList();
    } catch (ParserConfigurationException | SAXException e) {
      throw new Refused(400, "MalformedXML", e.toString());
    }
  }

  /** An error as OSS, S3 and MaxCompute all write it. */
  static Reply error(Refused error) {
    return Reply.xml(
        error.status,
        element(
            "Error",
            element("Code", error.code),
            element("Message", error.reason),
            element("RequestId", "stand-in")));
  }
}
