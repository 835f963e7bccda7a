"""Chooses the track for a board or a world, and plays the current screen's track through pyglet."""

from functools import partial
from typing import Any

from rogueboard.renderers.music.mixdown import Loop, load_track
from rogueboard.renderers.music.mixer import Mixer
from rogueboard.renderers.music.synth import SAMPLE_RATE
from rogueboard.renderers.window.jobs import Jobs
from rogueboard.renderers.window.sound import SoundPlayer
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.settings import TRACKS

SILENCE = "none"


def board_track(board: BoardInfo) -> str:
    """Return the track that a board names, or else the one that suits its boss, its theme or its characters."""
    if board.music:
        return board.music
    if board.boss:
        return "boss"
    if board.theme in TRACKS and board.theme != "castle":
        return board.theme
    return "gensou" if board.characters else "castle"


def map_track(theme: str) -> str:
    """Return the track for a campaign's map with that scenery."""
    return "descent" if theme == "depths" else theme


def _open_stream(mixer: Mixer) -> Any:
    """Start a pyglet player of the mixer's stream. That never ends, since pyglet's own looping leaves a gap."""
    from pyglet import media
    from pyglet.media.codecs.base import AudioData, AudioFormat, Source

    audio_format = AudioFormat(channels=2, sample_size=16, sample_rate=SAMPLE_RATE)

    class Stream(Source):
        def is_precise(self) -> bool:
            return True

        def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
            content = mixer.read(num_bytes // audio_format.bytes_per_frame).tobytes()
            return AudioData(content, len(content))

    stream: Any = Stream()
    stream.audio_format = audio_format
    player: Any = media.Player()
    player.volume = 0
    player.queue(stream)
    player.play()
    # pyglet drops or repeats samples to keep to the wall clock, as for a film. In music, each such cut is a click.
    player._audio_player.get_audio_time_diff = lambda audio_time: (0, False)
    return player


class MusicPlayer:
    """Plays the wanted track at the profile's volume. It renders nothing while nobody could hear it."""

    def __init__(self, profile: Profile, sound_player: SoundPlayer, jobs: Jobs) -> None:
        self._profile, self._sound_player, self._jobs = profile, sound_player, jobs
        self.mixer = Mixer()
        self.wanted = self.playing = SILENCE
        self._is_started = self._is_loading = False
        self._player: Any = None
        self._gain = 0.0

    def start(self) -> None:
        """Let the music begin. The app calls this after its first frames, so that they are not delayed."""
        self._is_started = True

    def update(self, track: str) -> None:
        """Follow the profile's volume, and move towards playing the track. With "", the last one goes on."""
        self.wanted = track or self.wanted
        profile = self._profile
        gain = (profile.volume * profile.music_volume / 100**2) ** 2  # Squared, so that equal steps sound equal
        if not (self._is_started and gain) or profile.muted or self._sound_player.problem:
            gain = 0.0
        if gain and self.wanted != self.playing:
            self._change_track()
        if gain != self._gain:
            self._gain = gain
            self._sound_player.guard(self._apply_gain)

    def close(self) -> None:
        """Stop the music, and release the device."""
        if self._player:
            self._sound_player.guard(self._player.delete)
            self._player, self._is_started, self._gain = None, False, 0.0

    def _change_track(self) -> None:
        """Cross-fade to the wanted track, or start loading it. The last one plays on until it is ready."""
        if self.wanted not in TRACKS or self.mixer.has(self.wanted):
            self.playing = self.wanted
            self.mixer.play(self.wanted)
        elif not self._is_loading:
            self._is_loading = True
            self._jobs.start(partial(load_track, self.wanted), partial(self._on_loaded, self.wanted))

    def _on_loaded(self, track: str, loop: Loop) -> None:
        """Play a track that has been loaded, unless the screen has changed meanwhile."""
        self._is_loading = False
        if track == self.wanted:
            self.playing = track
            self.mixer.play(track, loop)

    def _apply_gain(self) -> None:
        """Set the stream's volume, and pause it while that is zero."""
        if self._gain:
            self._player = self._player or _open_stream(self.mixer)
            self._player.volume = self._gain
            if not self._player.playing:
                self._player.play()
        elif self._player:
            self._player.pause()
