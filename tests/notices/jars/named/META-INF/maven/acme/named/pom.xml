<project>
  <name>The named project</name>
  <licenses>
    <!-- <license><name>A former licence</name></license> -->
    <license>
      <name>The Acme Licence</name>
      <url>https://example.com/licence</url>
    </license>
  </licenses>
</project>
