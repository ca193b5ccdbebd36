//! The overlay document, which pairs each element of a page with its stretch of the audio.

use crate::writers::escape::escaped;
use crate::writers::xhtml::TimedText;

/// The files that narrate one page. They lie beside it and are named after it.
pub(super) struct Overlay {
    pub(super) page: String,
    /// How long each line lasts, in milliseconds.
    pub(super) lengths: Vec<u64>,
}

impl Overlay {
    pub(super) fn file(&self, extension: &str) -> String {
        format!("{}.{extension}", self.page.trim_end_matches(".xhtml"))
    }

    pub(super) fn duration(&self) -> u64 {
        self.lengths.iter().sum()
    }

    pub(super) fn smil(&self, cues: &[TimedText]) -> String {
        let (page, audio) = (&self.page, self.file("mp3"));
        let (mut lengths, mut now) = (self.lengths.iter(), 0);
        let element = |cue: &TimedText| match cue {
            TimedText::Enter { id, kind } => {
                format!("<seq epub:textref=\"{page}#{}\" epub:type=\"{kind}\">\n", escaped(id))
            }
            TimedText::Leave => "</seq>\n".to_owned(),
            TimedText::Line(line) => {
                let begin = clock(now);
                now += lengths.next().unwrap_or(&0);
                let (id, end) = (escaped(&line.id), clock(now));
                format!(
                    "<par><text src=\"{page}#{id}\"/>\
                     <audio src=\"{audio}\" clipBegin=\"{begin}\" clipEnd=\"{end}\"/></par>\n"
                )
            }
        };
        let body: String = cues.iter().map(element).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <smil xmlns=\"http://www.w3.org/ns/SMIL\" xmlns:epub=\"http://www.idpf.org/2007/ops\" \
             version=\"3.0\">\n<body>\n{body}</body>\n</smil>\n"
        )
    }
}

pub(super) fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    format!("{hours}:{minutes:02}:{:02}.{:03}", seconds % 60, milliseconds % 1000)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::writers::xhtml::Recitation;

    #[test]
    fn clips_follow_each_other_and_a_variation_is_a_sequence() {
        let line = |id: &str| TimedText::Line(Recitation::of(id.into(), "Text.", None));
        let enter = TimedText::Enter { id: "s.3".into(), kind: "sidebar aside".into() };
        let cues = [line("s.1"), enter, line("s.2"), TimedText::Leave];
        let overlay = Overlay { page: "a.xhtml".into(), lengths: vec![1200, 3_660_024] };
        let wanted = "<body>\n<par><text src=\"a.xhtml#s.1\"/>\
            <audio src=\"a.mp3\" clipBegin=\"0:00:00.000\" clipEnd=\"0:00:01.200\"/></par>\n\
            <seq epub:textref=\"a.xhtml#s.3\" epub:type=\"sidebar aside\">\n\
            <par><text src=\"a.xhtml#s.2\"/>\
            <audio src=\"a.mp3\" clipBegin=\"0:00:01.200\" clipEnd=\"1:01:01.224\"/></par>\n\
            </seq>\n</body>";
        let smil = overlay.smil(&cues);
        assert!(smil.contains(wanted), "{smil}");
    }
}
